// jemalloc's settings, which MALLOC_CONF can override.

// A move touches small objects all over the heap, and on huge pages that is about a third faster. Few arenas
// keep the pages that are held but unused few.
extern "C" {
const char* malloc_conf = "thp:always,metadata_thp:auto,narenas:2";
}
