//! DWARF's tree of entries, for the units that have a source. A damaged unit is read as far as it makes sense.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use asmlab_core::Address;
use asmlab_declarations::Function;
use gimli::{AttributeValue, DebuggingInformationEntry, DwAt, DwTag, Encoding, UnitRef};

use crate::ElfFile;
use crate::read::{Bytes, text_of, units};

/// Of all that is kept, since any number of entries may share a long name or list.
const MOST_BYTES: usize = 256 << 20;
/// How far a chain of `DW_AT_abstract_origin` and `DW_AT_specification` is followed.
const LONGEST_CHAIN: usize = 4;

/// An attribute's value.
pub(super) enum Value {
    Number(i128),
    Text(String),
    /// The offset of another entry in the section.
    Reference(usize),
    /// An expression, or a constant's bytes, for each stretch of code.
    Blocks(Vec<(Range<u64>, Vec<u8>)>),
}

pub(super) struct Entry {
    offset: usize,
    pub(super) tag: DwTag,
    /// An index into [`Entries::units`].
    pub(super) unit: usize,
    pub(super) children: Vec<usize>,
    attributes: Vec<(DwAt, Value)>,
    code: Vec<Range<u64>>,
}

#[derive(Default)]
pub(super) struct Entries {
    /// In the order of the section. Each is known by its index.
    pub(super) all: Vec<Entry>,
    /// Each with the start of its part of `addresses`.
    pub(super) units: Vec<(Encoding, gimli::DebugAddrBase)>,
    /// The section `.debug_addr`.
    pub(super) addresses: Vec<u8>,
    pub(super) is_big_endian: bool,
    /// By address, each with its entry.
    functions: Vec<(Function, usize)>,
    /// The variables and the constants outside functions.
    pub(super) globals: Vec<usize>,
    pub(super) variable_names: BTreeSet<String>,
    pub(super) type_names: BTreeMap<String, usize>,
    size: usize,
}

impl Entries {
    /// `lines` are the addresses, in order, at which code with a source starts.
    pub(super) fn read(file: &ElfFile, lines: &[Address]) -> Self {
        let (dwarf, is_big_endian) = (file.dwarf(), file.header.is_big_endian);
        let mut entries =
            Self { addresses: file.bytes_of(".debug_addr").to_vec(), is_big_endian, ..Self::default() };
        let all: Vec<_> = units(&dwarf).map(|unit| (bodies(unit.unit_ref(&dwarf), lines), unit)).collect();
        // A unit that holds only data is the program's own if it was compiled where one of those was.
        let homes: BTreeSet<_> =
            all.iter().filter(|it| !it.0.is_empty()).map(|it| it.1.comp_dir.map(|it| it.slice())).collect();
        for (_, unit) in all.iter().filter(|(_, unit)| homes.contains(&unit.comp_dir.map(|it| it.slice()))) {
            entries.read_unit(unit.unit_ref(&dwarf));
        }
        entries.index(&all.into_iter().flat_map(|(bodies, _)| bodies).collect());
        entries
    }

    fn read_unit(&mut self, unit: UnitRef<Bytes>) -> Option<()> {
        let (mut cursor, mut parents) = (unit.entries(), Vec::<usize>::new());
        self.units.push((unit.encoding(), unit.addr_base));
        while let Some(entry) = cursor.next_dfs().ok()?.filter(|_| self.size < MOST_BYTES) {
            // An assembler describes its functions too, but they are not compiled.
            let language = entry.attr_value(gimli::DW_AT_language);
            if language == Some(AttributeValue::Language(gimli::DW_LANG_Mips_Assembler)) {
                return None;
            }
            parents.truncate(entry.depth().try_into().ok()?);
            let index = self.all.len();
            parents.last().inspect(|&&parent| self.all[parent].children.push(index));
            parents.push(index);
            let entry = self.entry(unit, entry)?;
            self.all.push(entry);
        }
        Some(())
    }

    fn entry<'b>(
        &mut self,
        unit: UnitRef<Bytes<'b>>,
        entry: &DebuggingInformationEntry<Bytes<'b>>,
    ) -> Option<Entry> {
        let mut attributes = Vec::new();
        for attribute in entry.attrs().iter().take(64) {
            attributes.extend(self.value(unit, attribute).map(|value| (attribute.name(), value)));
        }
        let mut ranges = unit.die_ranges(entry).ok();
        let code = std::iter::from_fn(|| ranges.as_mut()?.next().ok()?).take(1024);
        let code: Vec<_> = code.map(|range| range.begin..range.end).collect();
        self.size += size_of::<Entry>() + size_of_val(&attributes[..]) + size_of_val(&code[..]);
        let offset = entry.offset().to_debug_info_offset(&unit.header)?.0;
        Some(Entry {
            offset,
            tag: entry.tag(),
            unit: self.units.len() - 1,
            children: Vec::new(),
            attributes,
            code,
        })
    }

    fn value<'b>(
        &mut self,
        unit: UnitRef<Bytes<'b>>,
        attribute: &gimli::Attribute<Bytes<'b>>,
    ) -> Option<Value> {
        let mut block = |code: Range<u64>, bytes: Bytes| {
            self.size += bytes.len() + 64;
            (self.size < MOST_BYTES).then(|| (code, bytes.to_vec()))
        };
        Some(match attribute.value() {
            AttributeValue::UnitRef(offset) => Value::Reference(offset.to_debug_info_offset(&unit.header)?.0),
            AttributeValue::DebugInfoRef(offset) => Value::Reference(offset.0),
            AttributeValue::Exprloc(gimli::Expression(bytes)) | AttributeValue::Block(bytes) => {
                Value::Blocks(vec![block(0..u64::MAX, bytes)?])
            }
            AttributeValue::Sdata(number) => Value::Number(number.into()),
            AttributeValue::Flag(_) => Value::Number(1),
            AttributeValue::Encoding(encoding) => Value::Number(encoding.0.into()),
            value if attribute.name() == gimli::DW_AT_name => {
                let name = text_of(&unit.attr_string(value).ok()?);
                self.size += 2 * name.len();
                Value::Text(name)
            }
            value if let Ok(Some(mut list)) = unit.attr_locations(value) => {
                let all = std::iter::from_fn(|| list.next().ok()?);
                Value::Blocks(all.map_while(|it| block(it.range.begin..it.range.end, it.data.0)).collect())
            }
            value => Value::Number(value.udata_value()?.into()),
        })
    }

    /// `bodies` has the end of the prologue for each address at which a function with a source may start.
    fn index(&mut self, bodies: &BTreeMap<Address, Address>) {
        for index in 0..self.all.len() {
            let (entry, name) = (&self.all[index], self.name(index).to_owned());
            let keyword = match entry.tag {
                gimli::DW_TAG_variable | gimli::DW_TAG_formal_parameter | gimli::DW_TAG_enumerator => {
                    self.variable_names.insert(name);
                    continue;
                }
                gimli::DW_TAG_compile_unit => {
                    let defined: Vec<_> =
                        self.declared_in(index).filter(|&index| self.is_defined(index)).collect();
                    self.globals.extend(defined);
                    continue;
                }
                gimli::DW_TAG_subprogram => {
                    let result = self.type_at(self.reference(index, gimli::DW_AT_type), &|_| None);
                    let parts = entry.code.iter().filter_map(|code| {
                        let code = code.start.try_into().ok()?..code.end.try_into().ok()?;
                        let body = bodies
                            .get(&code.start)
                            .map(|&it| if code.contains(&it) { it } else { code.start })?;
                        Some((Function { name: name.clone(), code, body, result: result.clone() }, index))
                    });
                    self.functions.extend(parts.take(4));
                    continue;
                }
                gimli::DW_TAG_typedef => "",
                gimli::DW_TAG_structure_type => "struct ",
                gimli::DW_TAG_union_type => "union ",
                gimli::DW_TAG_enumeration_type => "enum ",
                _ => continue,
            };
            if !name.is_empty() && (keyword.is_empty() || !entry.children.is_empty()) {
                self.type_names.entry(format!("{keyword}{name}")).or_insert(index);
            }
        }
        self.functions.sort_by_key(|(function, _)| function.code.start);
    }

    fn at_offset(&self, value: &Value) -> Option<usize> {
        let Value::Reference(offset) = value else { return None };
        self.all.binary_search_by_key(offset, |entry| entry.offset).ok()
    }

    /// An attribute of an entry, or of the declaration that it completes.
    pub(super) fn get(&self, index: usize, name: DwAt) -> Option<&Value> {
        let own =
            |index: usize, name| self.all[index].attributes.iter().find(|it| it.0 == name).map(|it| &it.1);
        let origin = |&index: &usize| {
            self.at_offset(
                own(index, gimli::DW_AT_abstract_origin).or(own(index, gimli::DW_AT_specification))?,
            )
        };
        std::iter::successors(Some(index), origin).take(LONGEST_CHAIN).find_map(|index| own(index, name))
    }

    /// Whether a variable has a place or a value, and is not only declared.
    fn is_defined(&self, index: usize) -> bool {
        [gimli::DW_AT_location, gimli::DW_AT_const_value].iter().any(|&it| self.get(index, it).is_some())
    }

    pub(super) fn name(&self, index: usize) -> &str {
        if let Some(Value::Text(name)) = self.get(index, gimli::DW_AT_name) { name } else { "" }
    }

    pub(super) fn number(&self, index: usize, name: DwAt) -> Option<i128> {
        if let Value::Number(number) = self.get(index, name)? { Some(*number) } else { None }
    }

    pub(super) fn reference(&self, index: usize, name: DwAt) -> Option<usize> {
        self.at_offset(self.get(index, name)?)
    }

    pub(super) fn function_at(&self, address: Address) -> Option<&(Function, usize)> {
        let after = self.functions.partition_point(|(function, _)| function.code.start <= address);
        self.functions[..after].last().filter(|(function, _)| function.code.contains(&address))
    }

    /// The variables, the parameters and the constants of enumerations that a scope itself declares.
    fn declared_in(&self, scope: usize) -> impl Iterator<Item = usize> {
        self.all[scope]
            .children
            .iter()
            .flat_map(|child| match self.all[*child].tag {
                gimli::DW_TAG_variable | gimli::DW_TAG_formal_parameter => std::slice::from_ref(child),
                gimli::DW_TAG_enumeration_type => &self.all[*child].children,
                _ => &[],
            })
            .copied()
    }

    /// Those of a function that can be seen at an address, the outermost first.
    pub(super) fn visible(&self, function: usize, address: Address) -> Vec<usize> {
        let holds = |child: &usize| self.all[*child].code.iter().any(|code| code.contains(&address.into()));
        let scopes = std::iter::successors(Some(function), |&scope| {
            self.all[scope].children.iter().copied().find(holds)
        });
        // `extern` only points to a global.
        let is_own = |&index: &usize| {
            !self.name(index).is_empty()
                && (self.is_defined(index) || self.get(index, gimli::DW_AT_declaration).is_none())
        };
        scopes.flat_map(|scope| self.declared_in(scope)).filter(is_own).collect()
    }

    /// The global of a name, preferring one of the unit that `function` is in.
    pub(super) fn global(&self, name: &str, function: Option<usize>) -> Option<usize> {
        let unit = function.map(|function| self.all[function].unit);
        let named = self.globals.iter().copied().filter(|&index| self.name(index) == name);
        named.min_by_key(|&index| {
            (Some(self.all[index].unit) != unit, self.get(index, gimli::DW_AT_external).is_none())
        })
    }
}

/// For each row that has a source, where a prologue that began there would end: at the next row, unless it says that
/// it is past the prologue itself.
fn bodies(unit: UnitRef<Bytes>, lines: &[Address]) -> BTreeMap<Address, Address> {
    let (mut table, mut rows) = (unit.line_program.clone().map(|it| it.rows()), Vec::new());
    while let Some((_, row)) = table.as_mut().and_then(|table| table.next_row().ok()?) {
        rows.push((row.address() as Address, row.end_sequence(), row.prologue_end()));
    }
    let starts = rows
        .array_windows()
        .filter(|[(address, is_end, _), _]| !is_end && lines.binary_search(address).is_ok());
    // Of several rows at one address, the first counts.
    starts
        .rev()
        .map(|&[(start, _, is_body), (next, ..)]| (start, if is_body { start } else { next }))
        .collect()
}
