# shellcheck shell=bash
# Sourced by the page's scripts, from the repository's root: finds or installs their tools.

web=crates/lexact-web
wasm=wasm32-unknown-unknown
# conda-forge lacks the wasm library of some releases, so it supplies a compiler of the same version too.
conda_rust=1.96.0

has() { command -v "$1" > /dev/null; }

# Puts a Rust that can build for wasm on the PATH.
need_wasm_rust() {
    local own=$PWD/target/tools/rust-$conda_rust host
    if [[ -d $(rustc --print sysroot)/lib/rustlib/$wasm ]]; then
        return
    elif [[ ! -d $own/lib/rustlib/$wasm ]]; then
        if has micromamba; then
            host=$(rustc --print host-tuple)
            micromamba create --quiet --yes --prefix "$own" --override-channels --channel conda-forge --no-deps \
                "rust=$conda_rust" "rust-std-$host=$conda_rust" "rust-std-$wasm=$conda_rust"
        elif has rustup; then
            rustup target add "$wasm"
            return
        else
            echo "Rust's $wasm target is missing; install it, or rustup or micromamba to fetch it" >&2
            return 1
        fi
    fi
    PATH=$own/bin:$PATH
}

need_node_packages() {
    has npm || { echo "the page needs Node.js 20 or later, with npm" >&2 && return 1; }
    if [[ ! $web/node_modules/.package-lock.json -nt $web/package-lock.json ]]; then
        npm ci --silent --prefix "$web"
    fi
}

# Only as root on Debian is a missing browser installed.
need_chromium() {
    if [[ -n ${CHROMIUM:-} ]] || has chromium || has chromium-browser || has google-chrome; then
        return
    elif [[ $EUID == 0 ]] && has apt-get; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium > /dev/null
    else
        echo "install Chromium, or set CHROMIUM to its path" >&2
        return 1
    fi
}

# The same for the other two browsers of the tests. WebKit needs a display, which Xvfb gives it.
need_browsers() {
    need_chromium
    local missing=()
    [[ -n ${FIREFOX:-} ]] || has firefox-esr || has firefox || missing+=(firefox-esr)
    [[ -n ${WEBKIT_DRIVER:-} ]] || has WebKitWebDriver || missing+=(webkit2gtk-driver)
    [[ -n ${XVFB:-} ]] || has Xvfb || missing+=(xvfb)
    if ((${#missing[@]} == 0)) || [[ ${BROWSERS:-} == chromium ]]; then
        return
    elif [[ $EUID == 0 ]] && has apt-get; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" > /dev/null
    else
        echo "install Debian's ${missing[*]} or the like, or set BROWSERS=chromium" >&2
        return 1
    fi
}

# Runs cargo for the module. Its own folder keeps another compiler's output apart from the native build's.
wasm_cargo() (
    need_wasm_rust
    export RUSTFLAGS="-C target-feature=+simd128 -C link-arg=-zstack-size=16777216"
    cargo "$1" --locked --target-dir target/wasm --package lexact-web --lib --target "$wasm" --profile page "${@:2}"
)

# Sets LEXACT to the command, built with this profile, unless it is set already.
need_command() {
    if [[ -z ${LEXACT:-} ]]; then
        cargo build --locked --package lexact-cli --profile "$1"
        export LEXACT=${CARGO_TARGET_DIR:-target}/${1/dev/debug}/lexact
    fi
}
