; Two modules, whose sections are joined.
    MODULE main
    EXTERN print, width, __data_size, __data_head
    PUBLIC start
    SECTION code
    org $8000
.start ld hl,text \ call print
    ld de,__data_size
    ld bc,__data_head
    defc twice = 2*width, flag = 1 ? 5 : 6
    ld a,twice
    ld b,[flag+1]*2**3
IF NOT_DEFINED | __CPU_Z80__
    defb @"#-#-####", %101, @11, 0Fh, 'a', '\n'
ELSE
    halt
ENDIF
    defw ASMPC
    SECTION data
text: defm "Hi\0"
    defs 4,"ab"
    defq 1
    defp 2
    defdb $1234
    defgroup { red, green = 5, blue }
    defvars 0
    {
    x ds.w 1
    y ds.b 2
    size
    }
    defb red, green, blue, y, size
