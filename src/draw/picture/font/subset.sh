#!/usr/bin/env bash
# Makes the two fonts here from DejaVu 2.37. Needs pyftsubset, from fonttools.
# Usage: subset.sh FOLDER_OF_THE_FULL_FONTS
set -euo pipefail

latin=20-7E,A0-24F,253-254,256-257,259,25B,263,268,26A,272,275,289,28B,292,294,1E00-1EFF
accents=2B9-2BC,2C6-2C7,2D8-2DD,300-315,31B,323-328,331
greek=370-3CE
cyrillic=400-45F,48A-513,51A-51D,524-525
signs=2010-2027,2030,2039-203A,20A9-20BD,2116,2122,2190-2195,2212,221E,2248,2264-2265
ornaments=2605-2606,263A,2660,2663,2665-2666,2682,2713,2764,FFFD

for font in DejaVuSans DejaVuSans-Bold; do
  pyftsubset "$1/$font.ttf" --output-file="$(dirname "$0")/$font.ttf" \
    --unicodes="$latin,$accents,$greek,$cyrillic,$signs,$ornaments" \
    --layout-features=kern,mark,mkmk,ccmp --drop-tables+=MATH,FFTM --no-hinting --notdef-outline
done
