//! A game tree. Its nodes lie in one vector, so that cloning, comparing and dropping a deep tree
//! need no stack.

use std::iter::successors;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// One bracketed value.
///
/// It is held with its escapes, as only the property's type says whether a `:` separates two parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value(pub(super) String);

impl Value {
    /// A value that reads back as `text`.
    pub fn new(text: &str) -> Self {
        Self(text.replace('\\', "\\\\").replace(']', "\\]"))
    }

    /// A value of two parts, as in `LB[dd:A]`.
    pub fn pair(first: &str, second: &str) -> Self {
        let part = |text| Self::new(text).0.replace(':', "\\:");
        Self(format!("{}:{}", part(first), part(second)))
    }

    /// The text, without escapes and soft line breaks.
    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.0.len());
        let mut letters = self.0.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => text.extend(letters.next().filter(|&escaped| escaped != '\n')),
                _ => text.push(letter),
            }
        }
        text
    }
}

/// A name in capitals, and its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Property {
    pub name: String,
    pub values: Vec<Value>,
}

/// The properties of one node, in the file's order. Real files repeat a name, so that is allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub properties: Vec<Property>,
}

impl Node {
    /// The text of every value under this name.
    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = String> + 'a {
        let named = self.properties.iter().filter(move |property| property.name == name);
        named.flat_map(|property| &property.values).map(Value::text)
    }

    /// The text of the first value under this name.
    pub fn get(&self, name: &str) -> Option<String> {
        self.values(name).next()
    }

    /// Makes `text` the only value under this name.
    pub fn set(&mut self, name: &str, text: impl AsRef<str>) {
        let place = self.properties.iter().position(|property| property.name == name);
        self.remove(name);
        let property = Property { name: name.to_owned(), values: vec![Value::new(text.as_ref())] };
        self.properties.insert(place.unwrap_or(self.properties.len()), property);
    }

    /// Adds a value to those under this name.
    pub fn add(&mut self, name: &str, value: Value) {
        match self.properties.iter_mut().find(|property| property.name == name) {
            Some(property) => property.values.push(value),
            None => self.properties.push(Property { name: name.to_owned(), values: vec![value] }),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.properties.retain(|property| property.name != name);
    }
}

/// A node's place in its [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct LinkedNode {
    node: Node,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

/// One game with its variations. Index it with a [`NodeId`]; `to_string` gives its SGF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    entries: Vec<LinkedNode>,
}

impl Default for Tree {
    /// A tree of one empty node.
    fn default() -> Self {
        Self { entries: vec![LinkedNode::default()] }
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(NonZeroU32::MIN);

    pub(super) fn node_count(&self) -> usize {
        self.entries.len()
    }

    fn add_entry(&mut self, entry: LinkedNode) -> NodeId {
        let index = u32::try_from(self.entries.len()).expect("a tree has under 2^32 nodes");
        self.entries.push(entry);
        NodeId(NonZeroU32::MIN.saturating_add(index))
    }

    /// Adds an empty node as the main continuation of `parent`.
    pub fn add_first_child(&mut self, parent: NodeId) -> NodeId {
        let next_sibling = self.first_child(parent);
        let child = self.add_entry(LinkedNode {
            parent: Some(parent),
            next_sibling,
            ..LinkedNode::default()
        });
        let parent = &mut self.entries[parent.index()];
        parent.first_child = Some(child);
        parent.last_child.get_or_insert(child);
        child
    }

    /// Adds an empty node as the last child of `parent`.
    pub fn add_child(&mut self, parent: NodeId) -> NodeId {
        let child = self.add_entry(LinkedNode { parent: Some(parent), ..LinkedNode::default() });
        match self.entries[parent.index()].last_child.replace(child) {
            Some(elder) => self.entries[elder.index()].next_sibling = Some(child),
            None => self.entries[parent.index()].first_child = Some(child),
        }
        child
    }

    /// Takes a node, and all that follows it, out of the game.
    pub fn cut(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        let elder = self.children(parent).take_while(|&child| child != id).last();
        let younger = self.next_sibling(id);
        match elder {
            Some(elder) => self.entries[elder.index()].next_sibling = younger,
            None => self.entries[parent.index()].first_child = younger,
        }
        if younger.is_none() {
            self.entries[parent.index()].last_child = elder;
        }
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.entries[id.index()].parent
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.entries[id.index()].first_child
    }

    /// The continuations of a node, the main one first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    pub(super) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.entries[id.index()].next_sibling
    }

    /// The root, its first child, and so on to the end of the game.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(Self::ROOT), |&id| self.first_child(id))
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.entries[id.index()].node
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.entries[id.index()].node
    }
}
