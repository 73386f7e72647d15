//! An interpreter for the generator's programs. It shares nothing with the compiler, and knows no types.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

/// The library functions that the generator uses.
const PRELUDE: &str = "
    (define (null? xs) (match xs ((list) #t) (_ #f)))
    (define (car xs) (match xs ((cons x _) x) (_ (error \"`car`_of_an_empty_list\"))))
    (define (cdr xs) (match xs ((cons _ x) x) (_ (error \"`cdr`_of_an_empty_list\"))))
    (define (fst p) (match p ((pair x _) x)))
    (define (snd p) (match p ((pair _ x) x)))
    (define (ignore x) ())
    (define (identity x) x)
    (define (fold f z xs) (if (null? xs) z (fold f (f (car xs) z) (cdr xs))))
    (define (map f xs) (if (null? xs) xs (cons (f (car xs)) (map f (cdr xs)))))
    (define (box-low b) (match b ((Box x _ _) x)))
    (define (box-items b) (match b ((Box _ x _) x)))
    (define (box-high b) (match b ((Box _ _ x) x)))
    (define (box-with-low b x) (Box x (box-items b) (box-high b)))
    (define (box-with-high b x) (Box (box-low b) (box-items b) x))";

enum Term {
    Word(String),
    List(Vec<Term>),
}

#[derive(Clone)]
enum Value<'t> {
    Number(i32),
    Data(&'t str, Rc<[Value<'t>]>),
    Cell(Rc<RefCell<Value<'t>>>),
    Closure(Vec<&'t Term>, &'t [Term], Scope<'t>),
}

type Scope<'t> = Option<Rc<Binding<'t>>>;

struct Binding<'t> {
    name: &'t str,
    value: RefCell<Value<'t>>,
    outer: Scope<'t>,
}

/// The message of a fault, or `None` if the program takes too long.
type Outcome<'t> = Result<Value<'t>, Option<String>>;

/// What a program prints, ending with its value or with `fault: MESSAGE`. `None` if it takes too long.
pub fn evaluate(source: &str) -> Option<String> {
    let spaced = format!("({PRELUDE} {source})").replace('(', " ( ").replace(')', " ) ");
    let program = parse(&mut spaced.split_whitespace())?;
    let mut evaluator = Evaluator { printed: String::new(), fuel: 20_000 };
    let last = match evaluator.body(program.items(), None) {
        Ok(value) => value.to_string(),
        Err(message) => format!("fault: {}", message?),
    };
    Some(evaluator.printed + &last)
}

fn parse(words: &mut dyn Iterator<Item = &str>) -> Option<Term> {
    match words.next()? {
        "(" => Some(Term::List(std::iter::from_fn(|| parse(words)).collect())),
        ")" => None,
        word => Some(Term::Word(word.to_owned())),
    }
}

impl Term {
    fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    fn word(&self) -> &str {
        if let Self::Word(word) = self { word } else { "" }
    }

    fn head(&self) -> &str {
        self.items().first().map_or("", Self::word)
    }
}

fn constant(name: &str) -> Value<'_> {
    Value::Data(name, Rc::new([]))
}

fn boolean<'t>(holds: bool) -> Value<'t> {
    constant(if holds { "#t" } else { "#f" })
}

fn is_constructor(name: &str) -> bool {
    name.starts_with(|first: char| first.is_uppercase() || first == '#') || ["cons", "pair"].contains(&name)
}

fn bind<'t>(name: &'t str, value: Value<'t>, outer: Scope<'t>) -> Scope<'t> {
    Some(Rc::new(Binding { name, value: RefCell::new(value), outer }))
}

fn find<'s, 't>(name: &str, scope: &'s Scope<'t>) -> Option<&'s RefCell<Value<'t>>> {
    let mut bindings = std::iter::successors(scope.as_deref(), |binding| binding.outer.as_deref());
    bindings.find(|binding| binding.name == name).map(|binding| &binding.value)
}

fn fits<'t>(pattern: &'t Term, value: &Value<'t>, scope: &mut Scope<'t>) -> bool {
    match (pattern, value) {
        (Term::Word(word), _) if word.parse::<i32>().is_ok() || is_constructor(word) => {
            *word == value.to_string()
        }
        (Term::Word(name), _) => {
            *scope = bind(name, value.clone(), scope.take());
            true
        }
        (Term::List(items), _) if pattern.head() == "or" => {
            items[1..].iter().any(|it| fits(it, value, scope))
        }
        (Term::List(items), _) if pattern.head() == "list" => {
            let elements = value.elements();
            elements.len() == items.len() - 1
                && items[1..].iter().zip(elements).all(|(it, x)| fits(it, x, scope))
        }
        (Term::List(items), Value::Data(name, fields)) => {
            pattern.head() == *name
                && items[1..].iter().zip(&**fields).all(|(it, field)| fits(it, field, scope))
        }
        _ => panic!("an ill-typed pattern"),
    }
}

struct Evaluator {
    printed: String,
    fuel: u32,
}

impl Evaluator {
    fn body<'t>(&mut self, terms: &'t [Term], mut scope: Scope<'t>) -> Outcome<'t> {
        for definition in terms.iter().filter(|term| term.head() == "define") {
            let target = &definition.items()[1];
            scope = bind(target.items().first().unwrap_or(target).word(), constant("unset"), scope);
        }
        terms.iter().try_fold(constant("()"), |_, term| self.term(term, &scope))
    }

    fn terms<'t>(
        &mut self,
        terms: impl IntoIterator<Item = &'t Term>,
        scope: &Scope<'t>,
    ) -> Result<Vec<Value<'t>>, Option<String>> {
        terms.into_iter().map(|term| self.term(term, scope)).collect()
    }

    fn holds<'t>(&mut self, test: &'t Term, scope: &Scope<'t>) -> Result<bool, Option<String>> {
        Ok(test.word() == "else" || matches!(self.term(test, scope)?, Value::Data("#t", _)))
    }

    fn term<'t>(&mut self, term: &'t Term, scope: &Scope<'t>) -> Outcome<'t> {
        self.fuel = self.fuel.checked_sub(1).ok_or(None)?;
        let (head, rest) = match (term, term.items().split_first()) {
            (Term::Word(word), _) => {
                let variable = || find(word, scope).map_or(constant(word), |it| it.borrow().clone());
                return Ok(word.parse().map_or_else(|_| variable(), Value::Number));
            }
            (_, None) => return Ok(constant("()")),
            (_, Some(split)) => split,
        };
        let assign = |name: &str, value| {
            find(name, scope).unwrap().replace(value);
            Ok(constant("()"))
        };
        match head.word() {
            "define-type" | "define-record" => Ok(constant("()")),
            "define" if rest[0].word().is_empty() => {
                let parameters = rest[0].items()[1..].iter().collect();
                assign(rest[0].head(), Value::Closure(parameters, &rest[1..], scope.clone()))
            }
            "define" | "set!" => assign(rest[0].word(), self.term(&rest[1], scope)?),
            "lambda" => Ok(Value::Closure(rest[0].items().iter().collect(), &rest[1..], scope.clone())),
            "begin" => self.body(rest, scope.clone()),
            "error" => Err(Some(rest[0].word().trim_matches('"').replace('_', " "))),
            "if" => {
                let chosen = if self.holds(&rest[0], scope)? { 1 } else { 2 };
                rest.get(chosen).map_or(Ok(constant("()")), |branch| self.term(branch, scope))
            }
            "let" | "let*" => self.bindings(head.word(), rest, scope),
            "and" | "or" | "cond" | "match" => self.choice(head.word(), rest, scope),
            name if !name.is_empty() && find(name, scope).is_none() => {
                let operands = self.terms(rest, scope)?;
                self.primitive(name, operands)
            }
            _ => {
                let operands = self.terms(rest, scope)?;
                let function = self.term(head, scope)?;
                self.apply(function, &operands)
            }
        }
    }

    fn apply<'t>(&mut self, function: Value<'t>, operands: &[Value<'t>]) -> Outcome<'t> {
        let Value::Closure(parameters, body, mut scope) = function else { panic!("not a function") };
        assert!(parameters.iter().zip(operands).all(|(parameter, value)| fits(parameter, value, &mut scope)));
        self.body(body, scope)
    }

    fn bindings<'t>(&mut self, keyword: &str, rest: &'t [Term], scope: &Scope<'t>) -> Outcome<'t> {
        if let Term::Word(name) = &rest[0] {
            let column = |index| rest[1].items().iter().map(move |binding| &binding.items()[index]);
            let inner = bind(name, constant("unset"), scope.clone());
            let function = Value::Closure(column(0).collect(), &rest[2..], inner.clone());
            find(name, &inner).unwrap().replace(function.clone());
            let starts = self.terms(column(1), scope)?;
            return self.apply(function, &starts);
        }
        let mut inner = scope.clone();
        for binding in rest[0].items() {
            let value = self.term(&binding.items()[1], if keyword == "let" { scope } else { &inner })?;
            assert!(fits(&binding.items()[0], &value, &mut inner));
        }
        self.body(&rest[1..], inner)
    }

    fn choice<'t>(&mut self, keyword: &str, rest: &'t [Term], scope: &Scope<'t>) -> Outcome<'t> {
        if keyword == "match" {
            let value = self.term(&rest[0], scope)?;
            for clause in rest[1..].iter().map(Term::items) {
                let (mut inner, is_guarded) = (scope.clone(), clause[1].word() == "#:when");
                if fits(&clause[0], &value, &mut inner) && (!is_guarded || self.holds(&clause[2], &inner)?) {
                    return self.body(&clause[if is_guarded { 3 } else { 1 }..], inner);
                }
            }
            panic!("no clause fits");
        }
        for term in rest {
            if keyword == "cond" && self.holds(&term.items()[0], scope)? {
                return self.body(&term.items()[1..], scope.clone());
            } else if keyword != "cond" && self.holds(term, scope)? == (keyword == "or") {
                return Ok(boolean(keyword == "or"));
            }
        }
        Ok(boolean(keyword == "and"))
    }

    fn primitive<'t>(&mut self, name: &'t str, operands: Vec<Value<'t>>) -> Outcome<'t> {
        let number = |value: &Value| if let Value::Number(number) = *value { Some(number) } else { None };
        let numbers: Vec<i32> = operands.iter().filter_map(number).collect();
        let folded = |operation| Value::Number(numbers.iter().copied().reduce(operation).unwrap());
        let chained =
            |test: fn(&i32, &i32) -> bool| boolean(numbers.windows(2).all(|two| test(&two[0], &two[1])));
        Ok(match (name, &operands[..]) {
            ("+", _) => folded(i32::wrapping_add as fn(i32, i32) -> i32),
            ("-", [_]) => Value::Number(numbers[0].wrapping_neg()),
            ("-", _) => folded(i32::wrapping_sub),
            ("*", _) => folded(i32::wrapping_mul),
            ("/", [_, Value::Number(0)]) => return Err(Some("division by zero (DivByZero)".to_owned())),
            ("/", _) => folded(|x, y| (f64::from(x) / f64::from(y)).floor() as i64 as i32),
            ("<", _) => chained(i32::lt),
            ("<=", _) => chained(i32::le),
            (">", _) => chained(i32::gt),
            (">=", _) => chained(i32::ge),
            ("=" | "!=", [a, b]) => boolean((a.to_string() == b.to_string()) == (name == "=")),
            ("not", [test]) => boolean(test.to_string() == "#f"),
            ("ordinal", [test]) => Value::Number((test.to_string() == "#t").into()),
            ("list", _) => operands
                .into_iter()
                .rfold(constant("'()"), |rest, first| Value::Data("cons", Rc::new([first, rest]))),
            ("ref", [value]) => Value::Cell(Rc::new(RefCell::new(value.clone()))),
            ("deref", [Value::Cell(cell)]) => cell.borrow().clone(),
            ("set-ref!", [Value::Cell(cell), value]) => {
                cell.replace(value.clone());
                constant("()")
            }
            ("print", [value]) => {
                self.printed += &format!("{value}\n");
                constant("()")
            }
            _ if is_constructor(name) => Value::Data(name, operands.into()),
            _ => panic!("{name} is not defined"),
        })
    }
}

impl Value<'_> {
    fn elements(&self) -> Vec<&Self> {
        let (mut elements, mut rest) = (Vec::new(), self);
        while let Self::Data("cons", fields) = rest {
            elements.push(&fields[0]);
            rest = &fields[1];
        }
        elements
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, fields) = match self {
            Self::Number(number) => return write!(formatter, "{number}"),
            Self::Cell(_) => return write!(formatter, "<ref>"),
            Self::Closure(..) => return write!(formatter, "<function>"),
            Self::Data(name, fields) if fields.is_empty() => return write!(formatter, "{name}"),
            Self::Data("cons", _) => ("list", self.elements()),
            Self::Data(name, fields) => (*name, fields.iter().collect()),
        };
        write!(formatter, "({name}")?;
        fields.into_iter().try_for_each(|field| write!(formatter, " {field}"))?;
        write!(formatter, ")")
    }
}
