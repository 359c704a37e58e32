import streamlit as st

st.title("play")
