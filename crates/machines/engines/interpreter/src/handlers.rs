//! The handlers of an instruction set, made from a list of its kinds.

/// Defines `handler`. Every kind is in one list: those that start or end a pair, with or without a
/// result to hand over; those that can only end one; and the rest. Some of the rest may form
/// `families`, whose members pair with each other.
///
/// `Cpu`, `Kind`, `Op` and `execute` must be in scope. An `Op` has a `kind`, which says if it
/// `has_target` and if it `links`, and names its registers in `rd`, `rs1` and `rs2`.
#[macro_export]
macro_rules! handlers {
    (results: [$($result:ident)*] effects: [$($effect:ident)*] jumps: [$($jump:ident)*] single: [$($single:ident)*] families: [$($family:tt)*]) => {
        $crate::handlers!(
            @define [$($result)*] [$($effect)*]
            [$($result)* $($effect)* $($jump)*] [$($result)* $($effect)* $($jump)* $($single)*] [$($family)*]
        );
    };
    (@define [$($result:ident)*] [$($effect:ident)*] [$($second:ident)*] [$($any:ident)*] [$($family:tt)*]) => {
        use $crate::View;
        use $crate::threaded::{self, Handler};
        use $crate::Flow;

        /// A type for each kind. Inlining its `execute`, already simplified, keeps the build quick.
        mod kinds {
            use super::{Cpu, Flow, Kind, Op, View, execute, threaded};
            $(
                pub(super) struct $any;

                impl threaded::Kind<Op> for $any {
                    const HAS_TARGET: bool = Kind::$any.has_target();
                    const LINKS: bool = Kind::$any.links();

                    #[inline]
                    fn execute(cpu: &mut Cpu, ram: &mut View, op: &Op, _: &Op, address: u32) -> Option<Flow> {
                        execute(cpu, ram, Kind::$any, op, address)
                    }
                }
            )*
        }

        /// A `K` whose first or second source is the result before it. Told so, the optimiser hands that over in a register.
        struct Fed<K, const SOURCE: u8>(K);

        impl<K: threaded::Kind<Op>, const SOURCE: u8> threaded::Kind<Op> for Fed<K, SOURCE> {
            const HAS_TARGET: bool = K::HAS_TARGET;
            const LINKS: bool = K::LINKS;

            #[inline(always)]
            fn execute(cpu: &mut Cpu, ram: &mut View, op: &Op, before: &Op, address: u32) -> Option<Flow> {
                let op = if SOURCE == 1 { Op { rs1: before.rd, ..*op } } else { Op { rs2: before.rd, ..*op } };
                K::execute(cpu, ram, &op, before, address)
            }
        }

        fn pair<A: threaded::Kind<Op>>(second: Kind) -> Option<Handler<Op>> {
            match second {
                $(Kind::$second => Some(Handler::pair::<A, kinds::$second>()),)*
                _ => None,
            }
        }

        fn fed_pair<A: threaded::Kind<Op>, const SOURCE: u8>(second: Kind) -> Option<Handler<Op>> {
            match second {
                $(Kind::$second => Some(Handler::pair::<A, Fed<kinds::$second, SOURCE>>()),)*
                _ => None,
            }
        }

        /// The handler for `first`, which may also run the instruction after it.
        pub(super) fn handler(first: &Op, second: &Op) -> Handler<Op> {
            let both = match first.kind {
                $(
                    Kind::$result if first.rd == second.rs1 => fed_pair::<kinds::$result, 1>(second.kind),
                    Kind::$result if first.rd == second.rs2 => fed_pair::<kinds::$result, 2>(second.kind),
                    Kind::$result => pair::<kinds::$result>(second.kind),
                )*
                $(Kind::$effect => pair::<kinds::$effect>(second.kind),)*
                _ => None $(.or_else(|| $crate::handlers!(@family first second $family $family)))*,
            };
            both.unwrap_or_else(|| match first.kind {
                $(Kind::$any => Handler::single::<kinds::$any>(),)*
            })
        }

        };
    (@family $first:ident $second:ident [$($member:ident)*] $members:tt) => {
        match $first.kind {
            $(Kind::$member => $crate::handlers!(@members $first $second $member $members),)*
            _ => None,
        }
    };
    (@members $first:ident $second:ident $a:ident [$($b:ident)*]) => {
        match $second.kind {
            $(
                Kind::$b if $first.rd == $second.rs1 => Some(Handler::pair::<kinds::$a, Fed<kinds::$b, 1>>()),
                Kind::$b => Some(Handler::pair::<kinds::$a, kinds::$b>()),
            )*
            _ => None,
        }
    };
}
