# What LeafLab adds to electron-builder's installer: `leaflab` on the path, firewall rules, and care for a sorter's service.
!include LogicLib.nsh
!include WinMessages.nsh
!include WordFunc.nsh

# electron-builder's check for running programs needs these two, and leaves them out once that check is extended.
!include getProcessInfo.nsh
Var pid

!define LEAFLAB_ENGINE "$INSTDIR\resources\engine"
!define LEAFLAB_ENVIRONMENT "SYSTEM\CurrentControlSet\Control\Session Manager\Environment"

!ifndef BUILD_UNINSTALLER
  Var sorterStopStatus
!endif

!macro runTool commandLine
  nsExec::Exec '${commandLine}'
  Pop $0
!macroend

# The sign is + to add the folder of leaflab.cmd, and - to take it away.
!macro changePath sign
  ReadRegStr $0 HKLM "${LEAFLAB_ENVIRONMENT}" Path
  StrLen $1 "$0;${LEAFLAB_ENGINE}\resources\windows\path;"
  # A path that is too long for NSIS reads as empty or is cut short, and must not be written back so.
  ${If} $0 != ""
  ${AndIf} $1 < ${NSIS_MAX_STRLEN}
    ${WordAdd} "$0" ";" "${sign}${LEAFLAB_ENGINE}\resources\windows\path" $0
    WriteRegExpandStr HKLM "${LEAFLAB_ENVIRONMENT}" Path "$0"
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  ${EndIf}
!macroend

!macro firewall change
  !insertmacro runTool '"$SYSDIR\netsh.exe" advfirewall firewall ${change}'
!macroend

# The stock check kills whatever runs from the installed folder, and would leave a sorter no time to stop its feeder.
!macro customCheckAppRunning
  !insertmacro runTool '"$SYSDIR\net.exe" stop leaflab-sorter'
  !ifndef BUILD_UNINSTALLER
    StrCpy $sorterStopStatus $0
  !endif
  !insertmacro IS_POWERSHELL_AVAILABLE
  !insertmacro _CHECK_APP_RUNNING
!macroend

!macro customInstall
  !insertmacro changePath +

  # The engine's node.exe listens for phones, lab computers and pushes, and takes GigE frames. LeafLab.exe never listens.
  !insertmacro firewall 'delete rule name=LeafLab'
  !define LEAFLAB_RULE 'add rule name=LeafLab dir=in action=allow program="${LEAFLAB_ENGINE}\runtime\node.exe"'
  !insertmacro firewall '${LEAFLAB_RULE} profile=domain,private'
  # Windows calls a network public until it is told otherwise, a camera's own cable included.
  !insertmacro firewall '${LEAFLAB_RULE} profile=public remoteip=localsubnet'

  ${If} $sorterStopStatus == 0
    !insertmacro runTool '"$SYSDIR\net.exe" start leaflab-sorter'
  ${EndIf}
!macroend

!macro customUnInstall
  !insertmacro changePath -
  !insertmacro firewall 'delete rule name=LeafLab'
  ${IfNot} ${isUpdated}
    !insertmacro runTool '"$SYSDIR\sc.exe" delete leaflab-sorter'
  ${EndIf}
!macroend
