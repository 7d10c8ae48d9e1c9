//! A pooled connection, held for one consistent look at the archive.

use std::borrow::Cow;
use std::sync::PoisonError;

use rusqlite::types::{FromSqlError, Type};
use rusqlite::{Connection, OptionalExtension, Params, Row};

use super::{Archive, Error, Result};
use crate::article::{Date, GroupName, MessageId};

const MOST_IDLE_CONNECTIONS: usize = 8;

/// One snapshot of the archive. Drop it before waiting on anything: it keeps the log from shrinking.
pub struct Reader<'a> {
    pub(super) archive: &'a Archive,
    hold: Hold<'a>,
}

/// How a reader came by its connection.
enum Hold<'a> {
    Pooled(Option<Connection>),
    Lent(&'a Connection),
}

impl Archive {
    pub fn read(&self) -> Result<Reader<'_>> {
        let idle = self.idle_connections.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let connection = idle.map_or_else(|| self.connect(), Ok)?;
        connection.prepare_cached("BEGIN")?.execute([])?;
        Ok(Reader { archive: self, hold: Hold::Pooled(Some(connection)) })
    }

    /// Reads through a connection that writes, and so sees what it has not yet committed.
    pub(super) fn read_through<'a>(&'a self, connection: &'a Connection) -> Reader<'a> {
        Reader { archive: self, hold: Hold::Lent(connection) }
    }
}

impl Reader<'_> {
    pub(super) fn sql(&self) -> &Connection {
        match &self.hold {
            Hold::Lent(connection) => connection,
            Hold::Pooled(Some(connection)) => connection,
            Hold::Pooled(None) => unreachable!("the connection leaves only when the reader is dropped"),
        }
    }

    /// The first row of a query, if it has any.
    pub(super) fn first<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.sql().prepare_cached(sql)?.query_row(parameters, read).optional()?)
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.sql().prepare_cached(sql)?.query_map(parameters, read)?.collect::<Result<_, _>>()?)
    }

    pub(super) fn exists(&self, sql: &str, parameters: impl Params) -> Result<bool> {
        Ok(self.sql().prepare_cached(sql)?.exists(parameters)?)
    }
}

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        if let Hold::Pooled(connection) = &mut self.hold
            && let Some(connection) = connection.take()
            && connection.prepare_cached("COMMIT").and_then(|mut end| end.execute([])).is_ok()
        {
            let mut idle = self.archive.idle_connections.lock().unwrap_or_else(PoisonError::into_inner);
            if idle.len() < MOST_IDLE_CONNECTIONS {
                idle.push(connection);
            }
        }
    }
}

/// Columns that hold the types of `article`, which knows nothing of SQL.
pub(super) trait Columns {
    /// Damaged text is read as far as it can be, so that it hides nothing else. `check` reports it.
    fn text(&self, column: usize) -> rusqlite::Result<String>;
    fn message_id(&self, column: usize) -> rusqlite::Result<MessageId>;
    fn group_name(&self, column: usize) -> rusqlite::Result<GroupName>;
    /// From a time and, in the next column, whether only its day is known.
    fn date(&self, column: usize) -> rusqlite::Result<Option<Date>>;
}

impl Columns for Row<'_> {
    fn text(&self, column: usize) -> rusqlite::Result<String> {
        Ok(lossy(self.get_ref(column)?.as_bytes()?).into_owned())
    }

    fn message_id(&self, column: usize) -> rusqlite::Result<MessageId> {
        MessageId::parse(&lossy(self.get_ref(column)?.as_bytes()?)).ok_or_else(|| unreadable(column))
    }

    fn group_name(&self, column: usize) -> rusqlite::Result<GroupName> {
        GroupName::parse(self.get_ref(column)?.as_str()?).ok_or_else(|| unreadable(column))
    }

    fn date(&self, column: usize) -> rusqlite::Result<Option<Date>> {
        let time: Option<i64> = self.get(column)?;
        time.map(|time| Ok(Date::new(time, self.get(column + 1)?))).transpose()
    }
}

/// The lossy reading is the slower, even where nothing is lost.
fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

pub(super) fn unreadable(column: usize) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, Box::new(FromSqlError::InvalidType))
}

pub(super) fn missing(what: &str, id: impl std::fmt::Display) -> Error {
    Error::Damaged(format!("{what} {id} is missing"))
}
