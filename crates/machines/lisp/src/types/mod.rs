//! Types, in an arena, and the definitions of data types.

mod text;
mod unify;

pub(crate) use self::unify::Mismatch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Type(u32);

/// The parameters and the result of a function or a constructor.
pub(crate) type Signature = (Vec<Type>, Type);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    Int,
    /// Its parts are the parameters and then the result.
    Function,
    Ref,
    /// An index into [`Types::data`].
    Data(usize),
}

/// What a variable's type must allow. Each allows what those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Comparable {
    No,
    /// By `equal?`: it holds no function and no cell.
    ByParts,
    /// By `=`.
    AsInteger,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    /// `level` counts the definitions around the outermost one that can see it.
    Variable {
        level: u32,
        comparable: Comparable,
    },
    Link(Type),
    Applied(Head, Vec<Type>),
}

/// The level of a variable that each use of a definition replaces.
pub(crate) const GENERIC: u32 = u32::MAX;

pub(crate) struct Data {
    pub(crate) name: String,
    pub(crate) parameters: Vec<Type>,
    pub(crate) variants: Vec<Variant>,
    /// How many variants have no fields.
    pub(crate) constants: usize,
}

pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) fields: Vec<Type>,
    /// Its number among the variants that have fields if it has some, and else among those that have none.
    pub(crate) number: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Constructor {
    pub(crate) data: usize,
    pub(crate) variant: usize,
}

pub(crate) const UNIT: Constructor = Constructor { data: 0, variant: 0 };
pub(crate) const FALSE: Constructor = Constructor { data: 1, variant: 0 };
pub(crate) const TRUE: Constructor = Constructor { data: 1, variant: 1 };
pub(crate) const NIL: Constructor = Constructor { data: 2, variant: 0 };
pub(crate) const CONS: Constructor = Constructor { data: 2, variant: 1 };
pub(crate) const PAIR: Constructor = Constructor { data: 3, variant: 0 };

/// Where the fields of a variant lie in the tuple that represents it.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// Whether its number comes first.
    pub(crate) is_tagged: bool,
    /// Whether a 0 comes last, to make a pair of a single field.
    pub(crate) is_padded: bool,
}

impl Data {
    pub(crate) fn add_variant(&mut self, name: &str, fields: Vec<Type>) {
        let number = if fields.is_empty() { self.constants } else { self.variants.len() - self.constants };
        self.constants += usize::from(fields.is_empty());
        self.variants.push(Variant { name: name.to_owned(), fields, number: number as i32 });
    }

    pub(crate) fn is_enumeration(&self) -> bool {
        self.constants == self.variants.len()
    }

    pub(crate) fn layout(&self, variant: &Variant) -> Layout {
        let is_tagged = self.variants.len() - self.constants > 1;
        Layout { is_tagged, is_padded: !is_tagged && self.constants > 0 && variant.fields.len() == 1 }
    }
}

pub(crate) struct Types {
    nodes: Vec<Node>,
    pub(crate) data: Vec<Data>,
    /// Set for good once a type outgrows the limits. Every later answer is meaningless.
    pub(crate) has_overflowed: bool,
    effort: unify::Effort,
    /// What the unification under way has overwritten.
    trail: Vec<(Type, Node)>,
}

impl Type {
    pub(crate) const INT: Self = Self(0);
    pub(crate) const UNIT: Self = Self(1);
    pub(crate) const BOOL: Self = Self(2);
}

impl Types {
    pub(crate) fn new() -> Self {
        let heads = [Head::Int, Head::Data(UNIT.data), Head::Data(TRUE.data)];
        let mut types = Self {
            nodes: heads.map(|head| Node::Applied(head, Vec::new())).into(),
            data: Vec::new(),
            has_overflowed: false,
            effort: unify::Effort::default(),
            trail: Vec::new(),
        };
        let [a, b] = [(); 2].map(|()| types.variable(GENERIC));
        let list = types.list(a);
        for (name, parameters) in
            [("Unit", vec![]), ("Bool", vec![]), ("List", vec![a]), ("Pair", vec![a, b])]
        {
            types.declare(name, parameters);
        }
        for (constructor, name, fields) in [
            (UNIT, "()", vec![]),
            (FALSE, "#f", vec![]),
            (TRUE, "#t", vec![]),
            (NIL, "'()", vec![]),
            (CONS, "cons", vec![a, list]),
            (PAIR, "pair", vec![a, b]),
        ] {
            types.data[constructor.data].add_variant(name, fields);
        }
        types
    }

    /// A data type with no variants yet.
    pub(crate) fn declare(&mut self, name: &str, parameters: Vec<Type>) -> usize {
        self.data.push(Data { name: name.to_owned(), parameters, variants: Vec::new(), constants: 0 });
        self.data.len() - 1
    }

    pub(crate) fn variant(&self, constructor: Constructor) -> &Variant {
        &self.data[constructor.data].variants[constructor.variant]
    }

    fn add(&mut self, node: Node) -> Type {
        self.nodes.push(node);
        Type(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn variable(&mut self, level: u32) -> Type {
        self.add(Node::Variable { level, comparable: Comparable::No })
    }

    /// A variable that stands only for types whose values can be compared in this way.
    pub(crate) fn comparable(&mut self, level: u32, comparable: Comparable) -> Type {
        self.add(Node::Variable { level, comparable })
    }

    pub(crate) fn apply(&mut self, head: Head, parts: Vec<Type>) -> Type {
        self.add(Node::Applied(head, parts))
    }

    pub(crate) fn list(&mut self, element: Type) -> Type {
        self.apply(Head::Data(NIL.data), vec![element])
    }

    pub(crate) fn tuple(&mut self, parts: &[Type]) -> Type {
        let pair = |rest, first| self.apply(Head::Data(PAIR.data), vec![first, rest]);
        parts.iter().copied().rev().reduce(pair).unwrap_or(Type::UNIT)
    }

    pub(crate) fn function(&mut self, parameters: &[Type], result: Type) -> Type {
        self.apply(Head::Function, [parameters, &[result]].concat())
    }

    /// The type at the end of its links.
    pub(crate) fn resolve(&self, mut of: Type) -> Type {
        while let Node::Link(next) = self.nodes[of.0 as usize] {
            of = next;
        }
        of
    }

    pub(crate) fn node(&self, of: Type) -> &Node {
        &self.nodes[self.resolve(of).0 as usize]
    }

    pub(crate) fn is_unknown(&self, of: Type) -> bool {
        matches!(self.node(of), Node::Variable { .. })
    }

    /// The parts of a type, if it is known to have this head.
    pub(crate) fn parts(&self, of: Type, wanted: Head) -> Option<&[Type]> {
        match self.node(of) {
            Node::Applied(head, parts) if *head == wanted => Some(parts),
            _ => None,
        }
    }

    pub(crate) fn signature(&self, of: Type) -> Option<Signature> {
        let (&result, parameters) = self.parts(of, Head::Function)?.split_last()?;
        Some((parameters.to_vec(), result))
    }
}
