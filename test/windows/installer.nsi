# Holds resources/windows/installer.nsh as electron-builder's script does, whose own plug-ins exist only for 32 bits.
Target amd64-unicode
OutFile "${OUT}"
InstallDir "${FOLDER}"
SilentInstall silent
SilentUnInstall silent
!define isUpdated '"" != ""'
!define PRODUCT_NAME LeafLab
!define INSTALL_MODE_PER_ALL_USERS
!define APP_EXECUTABLE_FILENAME LeafLab.exe
LangString appRunning 1033 "Unseen"
LangString appClosing 1033 "Unseen"
LangString appCannotBeClosed 1033 "Unseen"

!include "${CUSTOM}"
!include allowOnlyOneInstallerInstance.nsh

# Wine has no tool that lists processes as this needs.
!macroundef FIND_PROCESS
!macro FIND_PROCESS file status
  StrCpy ${status} 1
!macroend

Section
  !ifdef BUILD_UNINSTALLER
    WriteUninstaller "$INSTDIR\uninstall.exe"
  !else
    !insertmacro CHECK_APP_RUNNING
    !insertmacro customInstall
  !endif
SectionEnd

!ifdef BUILD_UNINSTALLER
  Section un.Uninstall
    !insertmacro CHECK_APP_RUNNING
    !insertmacro customUnInstall
  SectionEnd
!endif
