import streamlit as st

st.title("workshop")
