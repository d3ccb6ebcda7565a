@"%~dp0python.exe" "%~dp0agent-sec-hook" %*
