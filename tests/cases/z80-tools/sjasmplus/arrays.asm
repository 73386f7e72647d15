; Arrays, defines, glue, and the names that sjasmplus has by itself.
    output "arrays.bin"
    defarray notes 10, "a,b", <1,2>, 3+4
    defarray+ notes 99
    dup notes[#], i
    db notes[i]
    edup
    define speed 3
    define+ speed 4
    db speed, __INCLUDE_LEVEL__, __LINE__, __COUNTER__, __COUNTER__
    macro entry name?, value?
name? _ .size: db value?
    endm
    entry first, 1
    entry value?=2, name?=second
    dw first.size, second.size
n = 0
    while n < 3
    db n <? 1, n >? 1, abs (1-n), -8 >>> 30
n = n + 1
    endw
    dw pair(1,2), u16 -1, %1010'0101, $12'34
    dd 'abcd'
    dg ..##..## #-#-#-#-
    dh "0102 0a0b"
    abyte 1 "ab",3
    dp "abc"
    db "a".."b"Z, "cd"C
    ds 4,1,2
