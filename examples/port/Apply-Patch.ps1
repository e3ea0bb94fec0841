# Applies a patch of one file, as `patch FILE PATCH` does elsewhere. It changes nothing unless all of it fits.
param([Parameter(Mandatory)][string]$File, [Parameter(Mandatory)][string]$Patch)
$ErrorActionPreference = 'Stop'

function Read-Text([string]$Path) {
    [IO.File]::ReadAllText((Convert-Path -LiteralPath $Path)).Replace("`r`n", "`n")
}

$text = Read-Text $File
$hunks = (Read-Text $Patch) -split '(?m)^@@.*\n' | Select-Object -Skip 1
if (-not $hunks) { throw "$Patch is not a patch." }
foreach ($hunk in $hunks) {
    $before = $hunk -replace '(?m)^\+.*\n' -replace '(?m)^[- ]'
    $after = $hunk -replace '(?m)^-.*\n' -replace '(?m)^[+ ]'
    if ([regex]::Matches($text, [regex]::Escape($before)).Count -ne 1) {
        throw "$File must have these lines once. Is it patched already?`n$before"
    }
    $text = $text.Replace($before, $after)
}
[IO.File]::WriteAllText((Convert-Path -LiteralPath $File), $text)
