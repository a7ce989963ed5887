//! A table behind its lock, saved whenever it changes.

use super::lock;
use super::now;
use super::searches::Searches;
use super::store::Store;
use super::table::Table;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

/// A table, and what keeps it going.
pub struct Room {
    pub name: String,
    table: Mutex<Table>,
    pub changed: Condvar,
    store: Arc<Store>,
    pub searches: Arc<Searches>,
}

impl Room {
    pub fn new(name: &str, table: Table, store: Arc<Store>, searches: Arc<Searches>) -> Self {
        let (name, table, changed) = (name.to_owned(), Mutex::new(table), Condvar::new());
        Self { name, table, changed, store, searches }
    }

    /// The table, with any flag that has fallen noted.
    pub fn table(&self) -> MutexGuard<'_, Table> {
        let mut table = lock(&self.table);
        if table.drop_flag() {
            self.publish(&mut table);
        }
        table
    }

    /// Saves a change, and wakes those who wait for one.
    pub fn publish(&self, table: &mut Table) {
        table.facts.version += 1;
        table.facts.changed = now();
        self.save(table);
        self.changed.notify_all();
    }

    pub fn save(&self, table: &mut Table) {
        table.wind();
        if !table.is_closed {
            table.unsaved = self.store.save(&self.name, table).err().map(|cause| cause.to_string());
        }
    }

    pub fn close(&self) {
        let mut table = self.table();
        table.is_closed = true;
        table.interrupt();
        self.store.remove(&self.name);
        self.publish(&mut table);
    }
}
