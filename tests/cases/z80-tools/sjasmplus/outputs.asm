; Several files from one source.
    output "one.bin"
    size 8
    db 1,2
    fpos 4
    db 3
    output "two.bin"
    db 4
    outend
    db 5
    output "two.bin",a
    db 6
    output "two.bin",r
    db 7
    emptytap "block.tap"
    tapout "block.tap", 9
    db 8
    tapend
