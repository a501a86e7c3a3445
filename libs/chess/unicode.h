// Turns untrusted bytes into text that is safe to parse, store and show.
#pragma once

#include <string>
#include <string_view>

namespace arbiter::chess {

// A whole file as UTF-8, with no byte order mark and with every line ending in a line feed. It may have been
// UTF-8 or UTF-16. Here and below, a byte that is not UTF-8 is taken for Windows-1252, which extends Latin-1.
std::string decode_file(std::string_view bytes);

// Undoes what word processors and web pages do to chess notation: all white space becomes plain spaces, and
// dashes, figurines and the like become ASCII.
std::string plain_notation(std::string_view text);

// Valid UTF-8 in which each control character has become a space.
std::string printable(std::string_view text);

// The start of a user's text, printable and short enough to repeat in an error.
std::string excerpt(std::string_view text);

}  // namespace arbiter::chess
