"""The models behind the app. Nothing here imports Streamlit or Plotly, or prints."""
