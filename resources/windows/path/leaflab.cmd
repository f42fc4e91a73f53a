@"%~dp0..\..\..\runtime\node.exe" "%~dp0..\..\..\dist\main\cli\index.js" %*
