//! What a machine's assembler tells the machine, and no tool looks into.

use std::any::Any;
use std::sync::Arc;

/// At most one value of each type.
#[derive(Clone, Debug, Default)]
pub struct OwnData(Vec<Arc<dyn Any + Send + Sync>>);

impl OwnData {
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| value.downcast_ref())
    }

    /// Adds or replaces the value of a type.
    pub fn set<T: Any + Send + Sync>(&mut self, value: T) {
        self.0.retain(|old| !old.is::<T>());
        self.0.push(Arc::new(value));
    }

    /// The value of a type, to change. It starts as the default.
    pub fn edit<T: Any + Clone + Default + Send + Sync>(&mut self) -> &mut T {
        if !self.0.iter().any(|value| value.is::<T>() && Arc::strong_count(value) == 1) {
            self.set(self.get::<T>().cloned().unwrap_or_default());
        }
        self.0
            .iter_mut()
            .find_map(|value| Arc::get_mut(value)?.downcast_mut())
            .expect("it is there, and not shared")
    }
}
