        lw      $t0, 1($zero)
