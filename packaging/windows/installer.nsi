; Installs Troupe for one user, with no administrator. It is run in the build folder.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define EDITOR "$INSTDIR\bin\troupe-editor.exe"
!define CLASSES "Software\Classes"
!define STORY "Troupe.Story"
; The Godot add-on finds the command by it.
!define NOTE "$LOCALAPPDATA\troupe\installed.txt"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Troupe"

Name Troupe
OutFile "troupe-${VERSION}-windows-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Troupe"
InstallDirRegKey HKCU "${LISTING}" InstallLocation
BrandingText "Troupe ${VERSION}"

!define MUI_ICON packaging/windows/troupe.ico
!define MUI_UNICON packaging/windows/troupe.ico
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Finnish

LangString Story ${LANG_ENGLISH} "Troupe story"
LangString Story ${LANG_FINNISH} "Troupe-tarina"
LangString StillOpen ${LANG_ENGLISH} "Troupe is open. Save your story and close it first."
LangString StillOpen ${LANG_FINNISH} "Troupe on auki. Tallenna tarinasi ja sulje se ensin."

; A program that is running cannot be opened for writing.
!macro WaitForEditor
    ${DoWhile} ${FileExists} "${EDITOR}"
        ClearErrors
        FileOpen $0 "${EDITOR}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro WaitForEditor
    ; An earlier release takes away its own files, of which this one may lack some.
    ReadRegStr $0 HKCU "${LISTING}" InstallLocation
    ${If} $0 == $INSTDIR
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath $INSTDIR
    File /r Troupe/*
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateDirectory "$LOCALAPPDATA\troupe"
    FileOpen $0 "${NOTE}" w
    FileWriteUTF16LE /BOM $0 $INSTDIR
    FileClose $0
    ; The shortcut starts in this folder, so that stories are saved there.
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\Troupe.lnk" "${EDITOR}"
    CreateShortcut "$SMPROGRAMS\Troupe manual.lnk" "$INSTDIR\manual\index.html"

    WriteRegStr HKCU "${CLASSES}\.troupe" "" "${STORY}"
    WriteRegStr HKCU "${CLASSES}\${STORY}" "" "$(Story)"
    WriteRegStr HKCU "${CLASSES}\${STORY}\DefaultIcon" "" '"${EDITOR}",0'
    WriteRegStr HKCU "${CLASSES}\${STORY}\shell\open\command" "" '"${EDITOR}" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName Troupe
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${EDITOR}"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; Files go by name, and folders only once they are empty, so a story that was saved here stays.
Section Uninstall
    !insertmacro WaitForEditor
    !include removal.nsh
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "${NOTE}"
    RMDir "$LOCALAPPDATA\troupe"
    Delete "$SMPROGRAMS\Troupe.lnk"
    Delete "$SMPROGRAMS\Troupe manual.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.troupe" ""
    ${If} $0 == "${STORY}"
        DeleteRegKey HKCU "${CLASSES}\.troupe"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${STORY}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
SectionEnd
