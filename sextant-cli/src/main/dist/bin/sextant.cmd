@echo off
rem Runs an installed Sextant on Windows. SEXTANT_JAVA_OPTS adds JVM options, such as -Xmx32g.
setlocal DisableDelayedExpansion
set "SEXTANT_LIB=%~dp0..\lib"
set "SEXTANT_JDK="

rem Each place goes by a variable, since CALL would expand its arguments a second time.
set "SEXTANT_PLACE=%JAVA_HOME%"
if defined JAVA_HOME call :consider
for %%J in (java.exe) do set "SEXTANT_PLACE=%%~dp$PATH:J.."
if not "%SEXTANT_PLACE%"==".." call :consider
for /d %%D in ("%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*" "%ProgramFiles%\Microsoft\jdk*" "%USERPROFILE%\.jdks\*") do (
  set "SEXTANT_PLACE=%%~fD"
  call :consider
)
if not defined SEXTANT_JDK (
  >&2 echo sextant: install JDK 25 or later, such as Eclipse Temurin 25, or set JAVA_HOME to where it is
  exit /b 1
)

"%SEXTANT_JDK%\bin\java.exe" "@%SEXTANT_LIB%\jvm.options" %SEXTANT_JAVA_OPTS% -jar "%SEXTANT_LIB%\sextant.jar" %*
exit /b %ERRORLEVEL%

rem Takes SEXTANT_PLACE if it is the first to hold Java 25 or later.
:consider
if defined SEXTANT_JDK exit /b
if not exist "%SEXTANT_PLACE%\bin\java.exe" exit /b
if not exist "%SEXTANT_PLACE%\release" exit /b
findstr /r /b /c:"JAVA_VERSION=.2[5-9]" /c:"JAVA_VERSION=.[3-9][0-9]" "%SEXTANT_PLACE%\release" >nul
if not errorlevel 1 set "SEXTANT_JDK=%SEXTANT_PLACE%"
exit /b
