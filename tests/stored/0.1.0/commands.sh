asmlab test specs --format json --coverage -o results/specs.json
asmlab test specs/every-key.test.toml --student --format json -o results/student.json
asmlab test specs/every-key.test.toml --format gradescope -o results/gradescope.json
asmlab test specs/largest.test.toml --program class/cy/Largest.s --format json -o results/problem.json
asmlab test plain --format json -o results/plain.json
asmlab test book --format json -o results/book.json
asmlab grade specs/largest.test.toml class --format json --output results/grades
asmlab run mistakes.s --seed 1 --check --profile --report results/run-exit.json
asmlab run specs/multiply.z80 --seed 1 --profile --report results/run-halt.json
asmlab run fault.s --seed 1 --report results/run-fault.json
asmlab run specs/pointer.x68 --seed 1 --max-steps 20 --report results/run-limit.json
asmlab run echo.cardiac --seed 1 --report results/run-no-card.json
asmlab debug mistakes.s --seed 1 --script steps.txt --report results/debug.json
asmlab lambdaman play --map game/maze.txt --lambdaman game/right.lisp --ghosts game/up.ghc --json > results/game.json
asmlab lambdaman tournament a=game/right.lisp,game/up.ghc b=game/left.lisp,game/up.ghc --maps game/maze.txt --json > results/tournament.json
asmlab book build book -o results/site
