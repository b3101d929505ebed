//! Abstract values: all that an expression may be.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::check::taint::behaviour::Share;
use crate::lang::facts::NodeId;

/// More literals than this are taken for any.
const MOST_LITERALS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// A variable of one activation, or a member of one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Node(NodeId),
    /// While a function is summarised: whatever taint its caller puts in the input with this number.
    Input(u32, Share),
}

/// `via` is the call that handed a value down. While that runs, it is the site of any sink that the value reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    Taint {
        source: Source,
        via: Option<NodeId>,
    },
    /// Text of another kind than the sources', such as markup. What is joined with it is no longer tainted.
    Foreign,
    Object {
        id: ObjectId,
        via: Option<NodeId>,
    },
    /// A function with its receiver.
    Method {
        function: ObjectId,
        receiver: ObjectId,
    },
    /// Something from outside the file, which this node names.
    Named(NodeId),
    Pointer(Cell),
    /// In a cell: whatever it held before it was first written.
    Initial,
    Literal(NodeId),
    /// A list's length.
    Count(usize),
    /// Any literal.
    Other,
}

/// Atoms as they are gathered.
type Few = SmallVec<[Atom; 16]>;

/// Sorted, and each atom once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values(Atoms);

/// Most values are one atom, which needs no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Atoms {
    #[default]
    None,
    One(Atom),
    Several(Rc<[Atom]>),
}

impl Values {
    pub fn atoms(&self) -> &[Atom] {
        match &self.0 {
            Atoms::None => &[],
            Atoms::One(atom) => std::slice::from_ref(atom),
            Atoms::Several(atoms) => atoms,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Atom> + Clone {
        self.atoms().iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.0, Atoms::None)
    }

    /// A quick test, which may miss that two are equal.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Atoms::Several(ours), Atoms::Several(theirs)) => Rc::ptr_eq(ours, theirs),
            (ours, theirs) => ours == theirs,
        }
    }

    pub fn without(self, atom: Atom) -> Self {
        if self.atoms().contains(&atom) { self.iter().filter(|&it| it != atom).collect() } else { self }
    }

    pub fn has_all(&self, other: &Self) -> bool {
        let mut own = self.atoms().iter();
        other.atoms().len() <= own.len() && other.atoms().iter().all(|atom| own.any(|it| it == atom))
    }

    /// The taint of text that is put together from parts with this taint.
    pub fn joined(self) -> Self {
        if self.atoms().contains(&Atom::Foreign) { Atom::Foreign.into() } else { self }
    }

    pub fn or(&self, other: &Self) -> Self {
        match () {
            () if self.is_same(other) || self.has_all(other) => self.clone(),
            () if other.has_all(self) => other.clone(),
            () => Self::of_sorted(merged(self.atoms(), other.atoms())),
        }
    }

    /// There is at least one atom, and each is there once.
    fn of_sorted(mut atoms: Few) -> Self {
        let literals = atoms.partition_point(|it| *it <= Atom::Initial);
        if atoms.last() == Some(&Atom::Other) || atoms.len() - literals > MOST_LITERALS {
            atoms.truncate(literals);
            atoms.push(Atom::Other);
        }
        Self(if let [only] = atoms[..] { Atoms::One(only) } else { Atoms::Several(atoms.as_slice().into()) })
    }

    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, Option<NodeId>)> + Clone {
        self.iter().filter_map(|it| if let Atom::Object { id, via } = it { Some((id, via)) } else { None })
    }

    /// The one object that it is, if there is just one.
    pub fn only_object(&self) -> Option<ObjectId> {
        let (first, _) = self.objects().next()?;
        self.objects().all(|(id, _)| id == first).then_some(first)
    }

    /// The taint of the value itself, apart from what it holds.
    pub fn own_taint(&self) -> Self {
        self.iter().take_while(|it| *it <= Atom::Foreign).collect()
    }
}

impl From<Atom> for Values {
    fn from(atom: Atom) -> Self {
        Self(Atoms::One(atom))
    }
}

impl From<Source> for Values {
    fn from(source: Source) -> Self {
        Atom::Taint { source, via: None }.into()
    }
}

impl From<ObjectId> for Values {
    fn from(id: ObjectId) -> Self {
        Atom::Object { id, via: None }.into()
    }
}

impl FromIterator<Atom> for Values {
    fn from_iter<I: IntoIterator<Item = Atom>>(atoms: I) -> Self {
        let mut rest = atoms.into_iter();
        let Some(first) = rest.next() else { return Self::default() };
        let Some(second) = rest.next() else { return first.into() };
        let mut atoms = Few::from_slice(&[first, second]);
        rest.for_each(|it| atoms.push(it));
        if !atoms.is_sorted_by(|a, b| a < b) {
            // They come in sorted runs, which the stable sort merges.
            atoms.sort();
            atoms.dedup();
        }
        Self::of_sorted(atoms)
    }
}

impl FromIterator<Self> for Values {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        let mut all: SmallVec<[Self; 8]> = all.into_iter().filter(|it| !it.is_empty()).collect();
        // In pairs, so that each atom is copied only so often as their number halves.
        while all.len() > 1 {
            for at in 0..all.len() / 2 {
                let last = all.pop().unwrap_or_default();
                all[at] = all[at].or(&last);
            }
        }
        all.pop().unwrap_or_default()
    }
}

/// Both are sorted, and so is the result.
fn merged(mut ours: &[Atom], mut theirs: &[Atom]) -> Few {
    let mut all = Few::with_capacity(ours.len() + theirs.len());
    while let ([our, ..], [their, ..]) = (ours, theirs) {
        let order = our.cmp(their);
        all.push(if order.is_le() { *our } else { *their });
        (ours, theirs) = (&ours[usize::from(order.is_le())..], &theirs[usize::from(order.is_ge())..]);
    }
    all.extend_from_slice(ours);
    all.extend_from_slice(theirs);
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_union_is_the_same_however_it_is_put_together() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut atom = move || match random.u32(..20) {
            0 => Atom::Other,
            1 => Atom::Initial,
            2..6 => Atom::Count(random.usize(..8)),
            _ => Atom::Object { id: ObjectId(random.u32(..30)), via: None },
        };
        for count in 0..200 {
            let parts: Vec<Vec<_>> =
                (0..count % 11).map(|at| (0..(at + count) % 7).map(|_| atom()).collect()).collect();
            let in_pairs: Values = parts.iter().map(|it| Values::from_iter(it.iter().copied())).collect();
            assert_eq!(in_pairs, Values::from_iter(parts.concat()));
            assert!(in_pairs.atoms().is_sorted_by(|a, b| a < b));
        }
    }
}
