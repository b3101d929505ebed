fn unpack(bundle: &crate::kit::Bundle) {
    bundle.zip.by_name("a");
    let log = bundle.log.by_ref();
    log.sync_all(); // SITE
    bundle.log.metadata().unwrap().len(); // SITE
}
