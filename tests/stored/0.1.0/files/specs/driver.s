        .globl  main, line, list, name
        .data
list:   .space  64
line:   .space  64
name:   .space  16
        .text
main:   jal     echo
        li      a0, 3
        li      a7, 93
        ecall
