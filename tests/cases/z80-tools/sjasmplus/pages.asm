; Pages, and the files that are made from them.
    device zxspectrum128
    org $8000
start: ld a,$$far
    ld hl,far
    jr $
    slot 3
    page 3
    org $c000
far: db "page three"
    dw {far}, {b far+1}, $$
    mmu 3 n, 4, $fffe
    db 1,2,3,4
    db $$
    page 0
    org $c000
    db "page nought"
    savebin "pages.bin", $c000, 16
    savedev "pages.dat", 3, 0, 20
    savesna "pages.sna", start
    emptytap "pages.tap"
    savetap "pages.tap", code, "main", start, 7
    savetap "pages.tap", headless, $c000, 4, 77
