import streamlit as st

st.title("lianliankan")
