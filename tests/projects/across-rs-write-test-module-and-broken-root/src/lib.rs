#[cfg(test)]
mod seed;
