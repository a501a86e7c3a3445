arbiter_library(crypto PUBLIC arbiter::base PRIVATE PkgConfig::sodium)
