; Wordle: guess the five-letter word in six tries.
;
; For CP/M on an 8080 or a Z80. It talks to the world through the BDOS alone and
; prints a line at a time, so a teleprinter will do.
;
; A routine may change any register unless its comment says otherwise.

; CP/M's two entry points, and the BDOS functions that we call.
wboot   equ     0               ; jump here to end the program
bdos    equ     5               ; call here with a function in C
conout  equ     2               ; print the character in E
rawio   equ     6               ; with E = 0FFh: the waiting key, or 0
rdline  equ     10              ; read a line into the buffer at DE

ctrlc   equ     3
lf      equ     10
cr      equ     13
esc     equ     27

wordsz  equ     5               ; letters in a word
nwords  equ     4096            ; words in the list: a power of two
tries   equ     6
abcsz   equ     26              ; letters in the alphabet
linesz  equ     60              ; the longest line that can be typed

; The mark that each letter of a guess earns.
absent  equ     0
moved   equ     1               ; in the word, but somewhere else
exact   equ     2

; What is known about each letter of the alphabet. Knowledge only ever rises.
unused  equ     0
isout   equ     1
isin    equ     2

        org     100h

; ---------------------------------------------------------------- The game

start:  lxi     sp,stack        ; the stack that CP/M lends us is tiny
        lxi     h,banner
        call    puts
        call    anykey
        call    legend
        lxi     h,0ffffh        ; no word has been played yet
        shld    lastix

game:   call    pick
        lxi     h,known
        mvi     b,abcsz
forget: mvi     m,unused
        inx     h
        dcr     b
        jnz     forget
        mvi     a,'1'
        sta     turn

play:   call    ask
        call    mark
        call    learn
        call    showgs
        call    solved
        jz      won
        call    showab
        lxi     h,turn
        inr     m
        mov     a,m
        cpi     '1'+tries
        jc      play

        lxi     h,mlost
        call    puts
        lxi     h,secret
        mvi     b,wordsz
reveal: mov     a,m
        call    putc
        inx     h
        dcr     b
        jnz     reveal
        jmp     over

won:    lxi     h,mwon
        call    puts
        lda     turn
        call    putc

over:   lxi     h,mstop
        call    puts
again:  lxi     h,magain
        call    puts
        call    getlin
        lda     text
        cpi     'Y'
        jz      game
        cpi     'N'
        jnz     again

quit:   jmp     wboot

; ---------------------------------------------------------------- Choosing a word

; Waits for a key, which chooses colour or not. CP/M has no clock, so the number
; of times that we had to ask is our source of randomness.
anykey: lxi     h,0
poll:   inx     h
        push    h
        mvi     c,rawio
        mvi     e,0ffh
        call    bdos
        pop     h
        ora     a
        jz      poll

        mov     b,a             ; mix the key into the count
        xra     h
        mov     h,a
        ora     l
        jnz     seeded
        inx     h               ; a xorshift would stay at zero for ever
seeded: shld    seed

        call    crlf
        mov     a,b
        call    upcase
        cpi     ctrlc
        jz      quit
        sui     'C'
        sta     plain
        ret

; Returns the next random number in HL. This xorshift visits all 65535 values
; other than zero before it repeats:
;
;       x ^= x << 7;  x ^= x >> 9;  x ^= x << 8
;
; A shift by 7 or 9 is a move to the other byte and a rotation by one bit.
random: lhld    seed
        mov     a,h
        rar                     ; carry = bit 8
        mov     a,l
        rar                     ; A = the high byte of x << 7, carry = bit 0
        mov     b,a
        mvi     a,0             ; (XRA A would clear the carry)
        rar                     ; A = the low byte of x << 7
        xra     l
        mov     l,a
        mov     a,b
        xra     h
        mov     h,a             ; x ^= x << 7, and the carry is clear
        rar
        xra     l
        mov     l,a             ; x ^= x >> 9
        xra     h
        mov     h,a             ; x ^= x << 8
        shld    seed
        ret

; Copies a random word to SECRET, never the same one twice running.
pick:   call    random
        mov     a,h
        ani     (nwords-1)/256
        mov     d,a
        mov     e,l             ; DE = the word's number
        lhld    lastix
        mov     a,l
        cmp     e
        jnz     fresh
        mov     a,h
        cmp     d
        jz      pick
fresh:  mov     h,d
        mov     l,e
        shld    lastix
        dad     h
        dad     h
        dad     d               ; times five
        lxi     d,words
        dad     d
        lxi     d,secret
                                ; and fall into COPY

; Copies a word from HL to DE.
copy:   mvi     b,wordsz
copy1:  mov     a,m
        stax    d
        inx     h
        inx     d
        dcr     b
        jnz     copy1
        ret

; ---------------------------------------------------------------- Marking a guess

; Compares GUESS with SECRET and fills MARKS.
;
; Each letter of the secret can answer for only one letter of the guess, so we
; work on a copy, SPARE, and strike letters out of it as they are matched.
; Exact matches have the first claim, and the rest go from left to right.
mark:   lxi     h,secret
        lxi     d,spare
        call    copy

        lxi     b,0             ; first pass; BC = the position
mark1:  lxi     h,guess
        dad     b
        mov     a,m
        lxi     h,spare
        dad     b
        mvi     e,absent
        cmp     m
        jnz     mark2
        mvi     m,0
        mvi     e,exact
mark2:  lxi     h,marks
        dad     b
        mov     m,e
        inr     c
        mov     a,c
        cpi     wordsz
        jc      mark1

        mvi     c,0             ; second pass
mark3:  call    fetch
        cpi     exact
        jz      mark4
        mov     a,e
        call    claim
        jnz     mark4
        lxi     h,marks
        dad     b
        mvi     m,moved
mark4:  inr     c
        mov     a,c
        cpi     wordsz
        jc      mark3
        ret

; Strikes one copy of the letter in A out of SPARE. Returns Z if there was one.
; Keeps BC.
claim:  lxi     h,spare
        mvi     d,wordsz
claim1: cmp     m
        jz      claim2
        inx     h
        dcr     d
        jnz     claim1
        ora     a               ; a letter is never zero, so this gives NZ
        ret
claim2: mvi     m,0
        ret

; Returns the guess's letter at position BC in E, and its mark in A. Keeps BC.
fetch:  lxi     h,guess
        dad     b
        mov     e,m
        lxi     h,marks
        dad     b
        mov     a,m
        ret

; Returns Z if every mark is exact.
solved: lxi     h,marks
        mvi     b,wordsz
        mvi     a,exact
solve1: cmp     m
        rnz
        inx     h
        dcr     b
        jnz     solve1
        ret

; Adds what the marks reveal to KNOWN. A surplus copy of a letter is marked
; absent, but that must not rule the letter out, so we keep the higher value.
learn:  lxi     b,0
learn1: call    fetch
        mvi     d,0
        lxi     h,known-'A'
        dad     d
        cpi     absent
        mvi     a,isout
        jz      learn2
        mvi     a,isin
learn2: cmp     m
        jc      learn3
        mov     m,a
learn3: inr     c
        mov     a,c
        cpi     wordsz
        jc      learn1
        ret

; ---------------------------------------------------------------- Input

; Asks until the player types five letters, and leaves them in GUESS.
ask:    lxi     h,mguess
        call    puts
        lda     turn
        call    putc
        lxi     h,mcolon
        call    puts
        call    getlin
        lda     count
        cpi     wordsz
        jnz     refuse
        mov     b,a
        lxi     h,text
ask1:   mov     a,m
        sui     'A'             ; anything below A wraps round to a big number
        cpi     abcsz
        jnc     refuse
        inx     h
        dcr     b
        jnz     ask1
        lxi     h,text
        lxi     d,guess
        jmp     copy            ; whose RET returns to our caller

refuse: lxi     h,mfive
        call    puts
        jmp     ask

; Reads a line into TEXT, in upper case, and its length into COUNT. Ends the
; program if the line is empty or holds a Ctrl-C. (The BDOS itself acts on a
; Ctrl-C only at the start of a line.)
getlin: lxi     d,buffer
        mvi     a,linesz
        stax    d
        mvi     c,rdline
        call    bdos
        call    crlf            ; the BDOS echoes no line feed
        lda     count
        ora     a
        jz      quit
        mov     b,a
        lxi     h,text
getl1:  mov     a,m
        call    upcase
        cpi     ctrlc
        jz      quit
        mov     m,a
        inx     h
        dcr     b
        jnz     getl1
        ret

; Turns A to upper case, dropping any parity bit. Keeps the other registers.
upcase: ani     7fh
        cpi     'a'
        rc
        cpi     'z'+1
        rnc
        sui     'a'-'A'
        ret

; ---------------------------------------------------------------- Output

; Explains the three marks.
legend: mvi     a,exact
        mvi     e,'A'
        call    tile
        lxi     h,mexact
        call    puts
        mvi     a,moved
        mvi     e,'B'
        call    tile
        lxi     h,mmoved
        call    puts
        mvi     a,absent
        mvi     e,'C'
        call    tile
        lxi     h,mabsnt
        jmp     puts

; Prints the guess with its marks.
showgs: lxi     h,indent
        call    puts
        lxi     b,0
showg1: call    fetch
        call    tile
        inr     c
        mov     a,c
        cpi     wordsz
        jz      crlf
        mvi     a,' '
        call    putc
        jmp     showg1

; Prints the letter in E in the style of the mark in A. Keeps BC.
tile:   push    b
        add     a
        mov     c,a
        mvi     b,0
        lxi     h,styles
        dad     b
        mov     a,m
        inx     h
        mov     h,m
        mov     l,a             ; HL = the style
        mov     b,m             ; its opening bracket
        inx     h
        mov     c,m             ; its closing bracket
        inx     h
        call    paint           ; its colour
        mov     a,b
        call    putc
        mov     a,e
        call    putc
        mov     a,c
        call    putc
        lxi     h,normal
        call    paint
        pop     b
        ret

; Prints the alphabet in three groups: ruled in, ruled out and untried.
showab: lxi     h,indent
        call    puts
        lxi     h,min
        mvi     c,isin
        call    group
        lxi     h,mout
        mvi     c,isout
        call    group
        lxi     h,mfree
        mvi     c,unused
        call    group
        jmp     crlf

; Prints the heading at HL, then the letters whose entry in KNOWN equals C, or a
; dash if there are none.
group:  call    puts
        lxi     h,known
        mvi     b,'A'
        mvi     d,0             ; how many have been printed
group1: mov     a,m
        cmp     c
        jnz     group2
        mov     a,b
        call    putc
        inr     d
group2: inx     h
        inr     b
        mov     a,b
        cpi     'Z'+1
        jc      group1
        mov     a,d
        ora     a
        rnz
        mvi     a,'-'
        jmp     putc

; Prints the escape sequence at HL if colour is on. Keeps BC and DE.
paint:  lda     plain
        ora     a
        rnz
        jmp     puts

; Starts a new line. Keeps BC and DE.
crlf:   lxi     h,mcrlf
                                ; and fall into PUTS

; Prints the text at HL, up to a zero byte. Keeps BC and DE.
puts:   mov     a,m
        ora     a
        rz
        call    putc
        inx     h
        jmp     puts

; Prints the character in A. Keeps BC, DE and HL, which the BDOS does not.
putc:   push    b
        push    d
        push    h
        mov     e,a
        mvi     c,conout
        call    bdos
        pop     h
        pop     d
        pop     b
        ret

; ---------------------------------------------------------------- Constants

; A style for each mark: two brackets, then an ANSI colour. The brackets are
; printed in colour too, so that nothing depends on telling colours apart.
styles: dw      grey,yellow,green
grey:   db      '--',esc,'[30;47m',0
yellow: db      '()',esc,'[30;43m',0
green:  db      '[]',esc,'[30;42m',0
normal: db      esc,'[0m',0

banner: db      'WORDLE',cr,lf
        db      'Guess the five-letter word in six tries. '
        db      'An empty line quits.',cr,lf
        db      'Press C for colour, or any other key.'
mcrlf:  db      cr,lf,0         ; which also ends the banner
mexact: db      ' right place   ',0
mmoved: db      ' wrong place   ',0
mabsnt: db      ' not in the word',cr,lf,0
mguess: db      cr,lf,'Guess ',0
mcolon: db      ': ',0
mfive:  db      'Type five letters, A to Z.',cr,lf,0
indent: db      '         ',0
min:    db      'In: ',0
mout:   db      '  Out: ',0
mfree:  db      '  Untried: ',0
mwon:   db      cr,lf,'You got it in ',0
mlost:  db      cr,lf,'Out of tries. The word was ',0
mstop:  db      '.',cr,lf,0
magain: db      'Play again (y/n)? ',0

words:
        include "words.inc"

; ---------------------------------------------------------------- Variables

seed:   ds      2               ; the state of the xorshift
lastix: ds      2               ; the number of the latest secret word
plain:  ds      1               ; zero if colour is on
turn:   ds      1               ; the number of this guess, as an ASCII digit
secret: ds      wordsz
guess:  ds      wordsz
spare:  ds      wordsz          ; the secret's letters that are still unmatched
marks:  ds      wordsz
known:  ds      abcsz           ; UNUSED, ISOUT or ISIN, for A to Z

buffer: ds      1               ; for RDLINE: the capacity,
count:  ds      1               ; the number of characters typed,
text:   ds      linesz          ; and the characters

        ds      64
stack:                          ; grows down from here

        end     start
