asmlab run riscv/main.s --seed 1 --report results/project-riscv.json
asmlab run mips/slots.s --seed 1 --report results/project-mips.json
asmlab run z80/main.z80 --seed 1 --report results/project-z80.json
asmlab test specs/lab.test.toml --format json -o results/lab.json
asmlab test specs/lab.test.toml --format gradescope -o results/gradescope.json
asmlab test book --format json -o results/book.json
asmlab grade specs/largest.test.toml class --roster roster.csv --output results/grades
asmlab test elf --format json --coverage -o results/elf-screen.json
asmlab run elf/slots.elf --seed 1 --profile --report results/elf-slots.json
asmlab run elf/guarded.elf --seed 1 --report results/elf-guarded.json > results/elf-guarded.out
asmlab book build book -o results/site
