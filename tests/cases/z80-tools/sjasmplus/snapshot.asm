; A 48K snapshot, whose start comes from `end`.
    device zxspectrum48, $7fff
    org $8000
start: di
    halt
    savesna "snapshot.sna"
    end start
