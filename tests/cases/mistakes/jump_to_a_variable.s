        .data
count:  .word   7                       # into-data
        .text
main:   la      t0, count
        jr      t0                      # cause
