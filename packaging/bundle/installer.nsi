; Installs for one user, with no administrator. build.py defines VERSION, SOURCE, ICON and OUTPUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Loose Ends"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Loose Ends.exe"

Name "Loose Ends"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Loose Ends"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be deleted, and must not lose its libraries under it.
!macro RemoveProgram
  again:
  ClearErrors
  Delete "$INSTDIR\Loose Ends.exe"
  Delete "$INSTDIR\loose-ends.exe"
  IfErrors 0 gone
  MessageBox MB_RETRYCANCEL "Quit Loose Ends, also in the tray, and any assistant that uses it." /SD IDCANCEL IDRETRY again
  Abort
  gone:
  RMDir /r "$INSTDIR\_internal"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Loose Ends.lnk" "$INSTDIR\Loose Ends.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Loose Ends"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Loose Ends.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
SectionEnd

; The person's record is in "$LOCALAPPDATA\Loose Ends", and stays.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Loose Ends.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" "Loose Ends"
SectionEnd
