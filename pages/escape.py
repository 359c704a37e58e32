import streamlit as st

st.title("escape")
