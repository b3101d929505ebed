use super::*;

/// Each of `path:symbol:code`, with spaces between. Words after a further colon stand around the site, which is `@`.
fn read(list: &str) -> Vec<(Identity, Option<Context>)> {
    let spot = |(index, short): (usize, &str)| {
        let parts: Vec<_> = short.split(':').collect();
        let symbol = Some(parts[1].to_owned()).filter(|it| !it.is_empty());
        let context = parts.get(3).map(|around| {
            let text = " ".repeat(100 * index) + around;
            let at = text.find('@').unwrap();
            Context::new(&text, (at..at + 1).into(), (0..text.len()).into(), None)
        });
        (Identity { path: parts[0].into(), symbol, code: parts[2].into(), via: None }, context)
    };
    list.split_whitespace().enumerate().map(spot).collect()
}

/// `0>1` for a move from the first old spot to the second new one, and `0~1` for an edit.
fn paired(old: &str, new: &str) -> String {
    let sides = [read(old), read(new)];
    let [old, new] = sides.each_ref().map(|side| {
        side.iter()
            .map(|(identity, context)| Spot { identity: identity.clone(), context: context.as_ref() })
            .collect::<Vec<_>>()
    });
    let short = |it: &Link| format!("{}{}{}", it.old, if it.is_same_code() { '>' } else { '~' }, it.new);
    Vec::from_iter(pair(&old, &new).pairs.iter().map(short).collect::<BTreeSet<_>>()).join(" ")
}

#[test]
fn without_the_old_text_names_and_paths_decide() {
    let table = [
        ("a:f:x", "b:f:x", "0>0"),
        ("a:f:x", "a:g:x", "0>0"),
        ("a:f:x", "b:g:x", ""),
        ("a:f:x", "b:f:x c:f:x", ""),
        ("a:f:x", "a:g:x b:f:x", ""),
        ("a:f:x a:f:x", "b:f:x b:f:x", "0>0 1>1"),
        ("a:f:x a:f:x", "b:f:x", ""),
        ("old/a:f:x old/b:f:x", "new/b:f:x new/a:f:x", "0>1 1>0"),
        ("p/one/i:f:x p/two/i:f:x", "q/two/i:f:x q/one/i:f:x", "0>1 1>0"),
        ("a:Old.f:x a:Old.g:x", "a:New.g:x a:New.f:x", "0>1 1>0"),
        ("a:f:x a:g:x", "a:h:x a:i:x", ""),
        ("a:loadUser:x a:loadOrder:x", "a:read_order:x a:read_user:x", "0>1 1>0"),
        ("a:saveUser:x", "a:saveOrder:x a:flush:x", ""),
        ("a:One.run:x", "b:Two.run:x", ""),
        ("a.js:Pool.save:put(this.file)", "b.js:savePool:put(pool.file)", "0>0"),
        ("a.js:A.save:put('A',to,disk,now,x)", "a.js:B.save:put('B',to,disk,now,x)", "0~0"),
        ("a.go:Old.f:put(o.file)", "a.go:New.f:put(n.file)", "0>0"),
        ("a:f:x", "a:f:y", "0~0"),
        ("a:f:x", "a:f:y a:f:z", ""),
        ("a:f:x", "a:f:y b:f:x", "0>1"),
        ("a:f:rm(p) a:f:stat(p)", "a:f:stat(q) a:f:rm(q)", "0~1 1~0"),
    ];
    for (old, new, expected) in table {
        assert_eq!(paired(old, new), expected, "{old} to {new}");
    }
}

#[test]
fn the_code_around_a_site_decides_and_then_its_order() {
    let table = [
        ("a:f:x:@-age a:g:x:@+wait", "a:h:x:@+wait a:i:x:@-age", "0>1 1>0"),
        ("a:f:x:@-age a:g:x:@-age", "a:h:x:@-age a:i:x:@-age", "0>0 1>1"),
        ("a:f:x:@-age a:g:x:@-age", "b:h:x:@-age c:i:x:@-age", ""),
        ("a:f:x:@-age", "a:h:x:@-age a:i:x:@-age", ""),
        ("a:f:x:row.stamp=@", "a:g:x:token.expiry>@", ""),
        ("a:f:x:cutoff=@-ttl;items.filter", "b:g:x:cutoff=@-ttl;items.filter", "0>0"),
        ("a:f:x:p,s@", "b:g:x:p,s@", ""),
        ("a:New:x:return&Limiter,last@", "b:New:x:return&Invoice,issued@", ""),
        ("a:Cache.save:x:open,path@", "b:Ledger.save:x:open,path@", ""),
        ("a:f:put(cache):@lock a:f:put(lock):cache@", "a:f:put(lock,2):@lock a:f:put(cache,2):cache@", "0~1 1~0"),
        ("a:f:x:row.stamp=@", "a:f:y:row.stamp=@ b:f:x:token.expiry>@", "0~0"),
    ];
    for (old, new, expected) in table {
        assert_eq!(paired(old, new), expected, "{old} to {new}");
    }
}

#[test]
fn a_large_move_is_paired_without_comparing_all_with_all() {
    let side = |folder: &str| (0..600).map(|it| format!("{folder}/{it}:f:x ")).collect::<String>();
    let pairs = paired(&side("old"), &side("new"));
    assert_eq!(pairs.split(' ').filter_map(|it| it.split_once('>')).filter(|(old, new)| old == new).count(), 600);
    assert_eq!(paired(&"a:f:x ".repeat(600), &"a:g:x ".repeat(600)).split(' ').count(), 600);
}

#[test]
fn identical_sites_are_aligned_by_what_is_around_them() {
    let contexts = |list: &str| read(list).into_iter().filter_map(|it| it.1).collect::<Vec<_>>();
    let (all, some) = (contexts(":::one@ :::two@ :::three@"), contexts(":::one@ :::three@"));
    let (all, some) = (Vec::from_iter(&all), Vec::from_iter(&some));
    assert_eq!((align(&all, &some), align(&some, &all)), (vec![(0, 0), (2, 1)], vec![(0, 0), (1, 2)]));
}
