//! IndexedDB as futures. The wrapper crates hide why a commit failed, and the user has to be told.

use std::cell::RefCell;

use gloo::events::EventListener;
use js_sys::{Array, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    IdbDatabase, IdbFactory, IdbObjectStore, IdbRequest, IdbRequestReadyState, IdbTransaction,
};

const NAME: &str = "tagloom";
const VERSION: u32 = 1;
const STORES: [&str; 2] = ["projects", "records"];

#[wasm_bindgen]
extern "C" {
    /// `web-sys` has the options of a transaction only among its unstable APIs.
    #[wasm_bindgen(extends = IdbDatabase)]
    type Connection;

    #[wasm_bindgen(method, catch, js_name = transaction)]
    fn begin(
        this: &Connection,
        stores: &Array,
        mode: &str,
        options: &Object,
    ) -> Result<IdbTransaction, JsValue>;
}

thread_local! {
    static CONNECTION: RefCell<Option<(IdbDatabase, [EventListener; 2])>> = const { RefCell::new(None) };
}

/// Makes the next transaction connect anew. Those under way finish first.
pub(crate) fn forget_connection() {
    if let Some((database, _)) = CONNECTION.take() {
        database.close();
    }
}

async fn connection() -> Result<IdbDatabase, JsValue> {
    if let Some(database) = CONNECTION.with_borrow(|open| open.as_ref().map(|open| open.0.clone()))
    {
        return Ok(database);
    }
    let factory: IdbFactory = Reflect::get(&js_sys::global(), &"indexedDB".into())?.dyn_into()?;
    let request = factory.open_with_u32(NAME, VERSION)?;
    let _upgrade = EventListener::once(&request, "upgradeneeded", {
        let request = request.clone();
        move |_| {
            let database: IdbDatabase = request.result().unwrap_throw().unchecked_into();
            for store in STORES {
                // A failure aborts the upgrade, which the request reports.
                let _ = database.create_object_store(store);
            }
        }
    });
    let database: IdbDatabase = result(&request).await?.unchecked_into();
    // An open connection would block a newer version's upgrade in another tab.
    let listeners = ["versionchange", "close"]
        .map(|event| EventListener::new(&database, event, |_| forget_connection()));
    // Another caller may have connected meanwhile. All must share one, so that writes keep their order.
    Ok(CONNECTION.with_borrow_mut(|open| match open {
        Some((first, _)) => {
            database.close();
            first.clone()
        }
        None => open.insert((database, listeners)).0.clone(),
    }))
}

/// Waits for a request. Its transaction is still active when this returns.
pub(crate) async fn result(request: &IdbRequest) -> Result<JsValue, JsValue> {
    if request.ready_state() == IdbRequestReadyState::Pending {
        let done = Promise::new(&mut |resolve, _| {
            request.set_onsuccess(Some(&resolve));
            request.set_onerror(Some(&resolve));
        });
        JsFuture::from(done).await?;
    }
    let Some(error) = request.error()? else { return request.result() };
    // Where an earlier request failed, this one says only that it was aborted.
    Err(request.transaction().and_then(|it| it.error()).unwrap_or(error).into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Read,
    Write,
}

/// A write that is dropped before [`Self::commit`] is rolled back.
pub(crate) struct Transaction {
    pub projects: IdbObjectStore,
    pub records: IdbObjectStore,
    uncommitted: Option<IdbTransaction>,
}

impl Transaction {
    pub async fn begin(mode: Mode) -> Result<Self, JsValue> {
        let options = Object::new();
        Reflect::set(&options, &"durability".into(), &"strict".into())?;
        let stores: Array = STORES.iter().copied().map(JsValue::from).collect();
        let name = if mode == Mode::Write { "readwrite" } else { "readonly" };
        let inner =
            connection().await?.unchecked_ref::<Connection>().begin(&stores, name, &options)?;
        let [projects, records] = STORES.map(|store| inner.object_store(store));
        Ok(Self {
            projects: projects?,
            records: records?,
            uncommitted: (mode == Mode::Write).then_some(inner),
        })
    }

    pub async fn commit(mut self) -> Result<(), JsValue> {
        let Some(inner) = self.uncommitted.take() else { return Ok(()) };
        let done = Promise::new(&mut |resolve, reject| {
            inner.set_oncomplete(Some(&resolve));
            inner.set_onabort(Some(&reject));
        });
        JsFuture::from(done).await.map(drop).map_err(|_| inner.error().into())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if let Some(inner) = &self.uncommitted {
            // It may have failed already.
            let _ = inner.abort();
        }
    }
}
