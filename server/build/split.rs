//! Takes out of a bundle the code that the first game does not need, as a second wasm module.
//!
//! That is the trait methods of all types in a module named `later`, and whatever only they call. Such methods are
//! reached through the function table, whose places for them stay empty until the second module fills them.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use walrus::ir::Value;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, Function, FunctionKind, GlobalKind, ImportKind, ImportedFunction,
    Module, ModuleConfig,
};

/// The first module and the second. The second takes the first's exports as its imports, under the empty name.
pub fn split(wasm: &[u8], keeps_names: bool) -> Result<[Vec<u8>; 2]> {
    // Each reading gives an item the same index.
    let read = |is_later| {
        let mut module =
            ModuleConfig::new().generate_name_section(keeps_names).generate_producers_section(false).parse(wasm)?;
        keep_table_entries(&mut module, is_later).map(|()| module)
    };
    let mut needed_first = read(false)?;
    walrus::passes::gc::run(&mut needed_first);
    let mut later = read(true)?;
    import_from_first(&mut later, &needed_first.funcs.iter().map(|function| function.id().index()).collect());

    let mut first = read(false)?;
    for (name, item) in items(&first) {
        if later.imports.find("", &name).is_some() {
            first.exports.add(&name, item);
        }
    }
    walrus::passes::gc::run(&mut first);
    Ok([first.emit_wasm(), later.emit_wasm()])
}

fn belongs_later(function: &Function) -> bool {
    let method = function
        .name
        .as_ref()
        .and_then(|name| name.strip_prefix("<mancala_model::")?.split_once(" as mancala_model::"));
    method.is_some_and(|(owner, _)| owner.contains("::later::"))
}

fn keep_table_entries(module: &mut Module, is_later: bool) -> Result<()> {
    let segment = module.elements.iter().next().context("the bundle has no function table")?;
    let (
        id,
        ElementKind::Active { table, offset: ConstExpr::Value(Value::I32(mut place)) },
        ElementItems::Functions(entries),
    ) = (segment.id(), segment.kind.clone(), segment.items.clone())
    else {
        anyhow::bail!("the bundle's function table is not filled in the usual way");
    };
    module.elements.delete(id);
    module.tables.get_mut(table).elem_segments.clear();
    let is_kept = |&entry: &_| belongs_later(module.funcs.get(entry)) == is_later;
    for run in entries.chunk_by(|one, next| is_kept(one) == is_kept(next)) {
        if is_kept(&run[0]) {
            let kind = ElementKind::Active { table, offset: ConstExpr::Value(Value::I32(place)) };
            let id = module.elements.add(kind, ElementItems::Functions(run.to_vec()));
            module.tables.get_mut(table).elem_segments.insert(id);
        }
        place += run.len() as i32;
    }
    Ok(())
}

/// All that two modules can share, each with a name.
fn items(module: &Module) -> Vec<(String, ExportItem)> {
    (module.funcs.iter().map(|it| (format!("f{}", it.id().index()), it.id().into())))
        .chain(module.globals.iter().map(|it| (format!("g{}", it.id().index()), it.id().into())))
        .chain(module.tables.iter().map(|it| (format!("t{}", it.id().index()), it.id().into())))
        .chain(module.memories.iter().map(|it| (format!("m{}", it.id().index()), it.id().into())))
        .collect()
}

fn import_from_first(later: &mut Module, functions_in_first: &BTreeSet<usize>) {
    later.imports.iter().map(|it| it.id()).collect::<Vec<_>>().into_iter().for_each(|id| later.imports.delete(id));
    later.exports.iter().map(|it| it.id()).collect::<Vec<_>>().into_iter().for_each(|id| later.exports.delete(id));
    later.data.iter().map(|it| it.id()).collect::<Vec<_>>().into_iter().for_each(|id| later.data.delete(id));
    later.start = None;
    for (name, item) in items(later) {
        let mut import = |kind: ImportKind| later.imports.add("", &name, kind);
        match item {
            ExportItem::Function(id) => {
                let function = later.funcs.get_mut(id);
                if functions_in_first.contains(&id.index()) || matches!(function.kind, FunctionKind::Import(_)) {
                    function.kind =
                        FunctionKind::Import(ImportedFunction { import: import(id.into()), ty: function.ty() });
                }
            }
            ExportItem::Global(id) => later.globals.get_mut(id).kind = GlobalKind::Import(import(id.into())),
            ExportItem::Table(id) => later.tables.get_mut(id).import = Some(import(id.into())),
            ExportItem::Memory(id) => {
                let memory = later.memories.get_mut(id);
                (memory.import, memory.data_segments) = (Some(import(id.into())), Default::default());
            }
            ExportItem::Tag(_) => {}
        }
    }
    walrus::passes::gc::run(later);
}
