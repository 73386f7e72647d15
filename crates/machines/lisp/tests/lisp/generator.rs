//! Random well-typed programs that end.

use fastrand::Rng;

const TYPES: &str = "(define-type Shape Dot Dash (Ring Int) (Stack Shape Int Shape))
(define-record Box (low Int) (items (List Int)) (high Int))\n";

/// In a template, `$` and one of these letters is an expression of that type, and `$T` one of the wanted type:
/// `Int`, `Bool`, `Unit`, `(List Int)`, `(Pair Int Bool)`, `Shape`, `Box`, `(Option Int)`, `(Ref Int)`, `(-> Int Int)`,
/// and a list of such functions.
const LETTERS: &str = "ibulpsxorfg";

/// `$X` is of a type chosen for the template. `@` with a type and a digit binds a name, which the rest of the template
/// sees as far as the next `|`; `~` with the digit is that name.
const FOR_ANY_TYPE: &[&str] = &[
    "(if $b $T $T)",
    "(cond ($b $T) ($b $T) (else $T))",
    "(begin $u $T)",
    "(begin $u $u $T)",
    "(let ((~0 $X)) @X0 $T)",
    "(let ((~0 $X) (~1 $i)) @X0 @i1 $T)",
    "(let* ((~0 $X) @X0 (~1 $T) @T1 (~2 $i) @i2) $T)",
    "(let (((pair ~0 ~1) (pair $X $T))) @X0 @T1 $T)",
    "(let (((Box ~0 ~1 ~2) $x)) @i0 @l1 @i2 $T)",
    "((lambda (~0 ~1) @X0 @i1 $T) | $X $i)",
    "(begin (define ~0 $X) @X0 $u $T)",
    "(begin (define (~0 ~1) @i1 $i) | @f0 $u $T)",
    "(let ((~0 (lambda (~1) (begin $u ~1)))) (ignore (~0 $X)) (~0 $T))",
    "(identity $T)",
    "(fst (pair $T $X))",
    "(snd (pair $X $T))",
    "(match $l ((list) $T) ((cons ~0 ~1) @i0 @l1 $T))",
    "(match $l ((list ~0 1) @i0 $T) | ((cons ~1 (cons _ ~2)) @i1 @l2 #:when $b $T) | (_ $T))",
    "(match $s (Dash $T) ((Ring (or 0 1 2)) $T) ((Stack ~0 ~1 (or Dot (Ring _))) @s0 @i1 $T) | (~2 @s2 $T))",
    "(match (pair $o $p) ((pair (Some ~0) (pair _ #t)) @i0 $T) | ((pair None ~1) @p1 $T) | (_ $T))",
    "(match $i (0 $T) (~0 @i0 #:when $b $T) | (_ $T))",
    "(let ((~0 $l)) (if (and $b (not (null? ~0))) (let ((~1 (car ~0))) @i1 $T) | $T))",
    "(fold (lambda (~0 ~1) @i0 @T1 $T) | $T $l)",
    "(let ~0 ((~1 3) (~2 $T)) @T2 (if (<= ~1 0) ~2 (begin $u (~0 (- ~1 1) $T))))",
    "(let ~0 ((~1 0) (~2 $T) (~3 $T)) @T2 @T3 (cond ((> ~1 2) $T) ($b (~0 (+ ~1 1) ~3 ~2)) (else (~0 (+ ~1 1) ~2 $T))))",
    "(let ~0 ((~1 2)) (if (= ~1 0) $T (let ((~2 (~0 (- ~1 1)))) @T2 $T)))",
    "(let ~0 ((~1 2) (~2 $T)) @T2 (let ~3 ((~4 2)) (let ((~5 (+ ~4 ~1))) @i5 \
        (cond ((= ~1 0) $T) ((= ~4 0) (~0 (- ~1 1) $T)) (else $u (~3 (- ~4 1)))))))",
    "(begin (define (~0 ~1) (if (= ~1 0) $T (~2 (- ~1 1)))) (define (~2 ~1) $u (if (= ~1 0) $T (~0 (- ~1 1)))) (~0 3))",
];

/// For each type, the templates with no expressions in them, and the others.
const FOR_ONE_TYPE: [(&[&str], &[&str]); 11] = [
    (
        &["0", "1", "2", "3", "-1", "-7", "10", "2147483647", "-2147483648"],
        &[
            "(+ $i $i)",
            "(+ $i $i $i)",
            "(- $i $i)",
            "(- $i)",
            "(- $i $i $i)",
            "(* $i $i)",
            "(/ $i 3)",
            "(/ $i -2)",
            "(/ $i (+ 5 $i))",
            "($f $i)",
            "($f $i)",
            "(deref $r)",
            "(fst $p)",
            "(box-low $x)",
            "(box-high $x)",
            "(ordinal $b)",
            "(car (cons $i $l))",
            "(fold (lambda (~0 ~1) (+ (~0 ~1) (~0 1))) $i $g)",
        ],
    ),
    (
        &["#t", "#f"],
        &[
            "(< $i $i)",
            "(<= $i $i)",
            "(> $i $i)",
            "(>= $i $i)",
            "(< $i $i $i)",
            "(= $i $i)",
            "(= $i 0)",
            "(!= $b $b)",
            "(not $b)",
            "(and $b $b)",
            "(or $b $b $b)",
            "(null? $l)",
            "(snd $p)",
        ],
    ),
    (&["()"], &["(print $i)", "(print $X)", "(set-ref! $r $i)", "(if $b $u)", "(ignore $X)", "!", "!", "!"]),
    (
        &["(list 4)", "(list 2 1)", "(list 1 2 3)", "(cdr (list 0))"],
        &["(cons $i $l)", "(list $i $i)", "(map $f $l)", "(box-items $x)", "(cdr $l)"],
    ),
    (&["(pair 1 #t)"], &["(pair $i $b)"]),
    (&["Dot", "Dash", "(Ring 2)"], &["(Ring $i)", "(Stack $s $i $s)"]),
    (&["(Box 1 (list) 2)"], &["(Box $i $l $i)", "(box-with-low $x $i)", "(box-with-high $x $i)"]),
    (&["(if #t None (Some 0))", "(Some 5)"], &["(Some $i)"]),
    (&["(ref 0)"], &["(ref $i)"]),
    (&["(lambda (n) (+ n 1))"], &["(lambda (~0) @i0 $i)"]),
    (
        &["(list (lambda (n) (* n 2)))"],
        &[
            "(cons $f $g)",
            "(let ~0 ((~1 3) (~2 $g)) (if (= ~1 0) ~2 (let ((~3 (* ~1 2))) @i3 (~0 (- ~1 1) (cons $f ~2)))))",
        ],
    ),
];

pub fn program(seed: u64) -> String {
    let mut generator =
        Generator { random: Rng::with_seed(seed), scope: Vec::new(), names: 0, text: TYPES.to_owned() };
    let template = "(define ~0 1) @i0\n(define ~1 (ref 2)) @r1\n(define (~2 ~3) (let ((~4 ~3)) @i4 $i)) |\n@i0 @r1 @f2 \
        (begin $u (print $i) (print $X) (print (+ ~0 (deref ~1))) $T)";
    let wanted = generator.letter();
    generator.fill(template, wanted, 4);
    generator.text
}

struct Generator {
    random: Rng,
    scope: Vec<(char, String)>,
    names: usize,
    text: String,
}

impl Generator {
    fn letter(&mut self) -> char {
        LETTERS.as_bytes()[self.random.usize(..LETTERS.len())].into()
    }

    fn expression(&mut self, wanted: char, depth: usize) {
        let (leaves, branches) = FOR_ONE_TYPE[LETTERS.find(wanted).unwrap()];
        let names: Vec<_> =
            self.scope.iter().filter(|(of, _)| *of == wanted).map(|(_, name)| name.clone()).collect();
        let is_leaf = depth == 0 || self.random.u8(..6) == 0;
        let templates = match self.random.u8(..5) {
            1.. if is_leaf && !names.is_empty() => return self.text += self.random.choice(&names).unwrap(),
            _ if is_leaf => leaves,
            0 | 1 => FOR_ANY_TYPE,
            _ => branches,
        };
        match self.random.choice(templates).unwrap() {
            &"!" => self.assignment(depth - 1),
            template => self.fill(template, wanted, depth.saturating_sub(1)),
        }
    }

    /// Assigning a function could make a recursion that never ends.
    fn assignment(&mut self, depth: usize) {
        let candidates: Vec<_> = self.scope.iter().filter(|(of, _)| !"fg".contains(*of)).cloned().collect();
        let (of, name) = self.random.choice(candidates).unwrap();
        self.fill(&format!("(set! {name} $T)"), of, depth);
    }

    fn fill(&mut self, template: &str, wanted: char, depth: usize) {
        let (outer, other, first_name) = (self.scope.len(), self.letter(), self.names);
        self.names += 10;
        let name =
            |digit: Option<char>| format!("v{}", first_name + digit.unwrap().to_digit(10).unwrap() as usize);
        let meaning = |letter: Option<char>| match letter.unwrap() {
            'T' => wanted,
            'X' => other,
            letter => letter,
        };
        let mut characters = template.chars();
        while let Some(character) = characters.next() {
            match character {
                '$' => self.expression(meaning(characters.next()), depth),
                '@' => self.scope.push((meaning(characters.next()), name(characters.next()))),
                '~' => self.text += &name(characters.next()),
                '|' => self.scope.truncate(outer),
                _ => self.text.push(character),
            }
        }
        self.scope.truncate(outer);
    }
}
