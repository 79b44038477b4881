use std::collections::BTreeMap;
#[no_mangle]
pub extern "C" fn rust_sum(n: u32) -> u64 {
    let mut map = BTreeMap::new();
    for i in 0..n { map.insert(format!("k{i}"), (i as u128) << 70); }
    std::panic::set_hook(Box::new(|_| {}));
    let caught = std::panic::catch_unwind(|| { if n > 3 { panic!("boom") } }).is_err();
    println!("rust: {} keys, caught {caught}", map.len());
    (map.values().sum::<u128>() >> 70) as u64
}
