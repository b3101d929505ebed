mod urls;
fn load() {
    fetch(urls::Hosts::PLAIN); // SITE
    fetch(urls::Hosts::SAFE);
}

