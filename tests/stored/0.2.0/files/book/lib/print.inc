print:  out (1),a
        ret
