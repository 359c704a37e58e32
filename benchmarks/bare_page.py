"""The baseline for pages: one slider and one Plotly histogram, and nothing else."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.title("A bare page")
length = st.slider("Maze length in tiles", 1, 100, int(st.query_params.get("tiles", 10)))
times = np.random.default_rng(length).normal(length, size=10_000)
st.plotly_chart(go.Figure(go.Histogram(x=times)), key="histogram")
