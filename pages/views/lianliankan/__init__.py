"""Views of Lianliankan boards, games and surveys."""
