# MOVED
from engine.lianliankan.screenshot.recognition import read_picture as read_picture
