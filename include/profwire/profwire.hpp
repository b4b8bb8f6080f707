// Everything that needs no heap, without the schemas. Nothing throws or has global state. Any
// number of threads may read one message; an arena, and a message that is being changed, belong to
// one thread at a time. A message can be moved, which copies nothing that it points to. clone() and
// merge() copy all of that.
#pragma once

#include <profwire/codec/decode.hpp>
#include <profwire/codec/delimited.hpp>
#include <profwire/codec/encode.hpp>
#include <profwire/codec/equal.hpp>
#include <profwire/codec/merge.hpp>
#include <profwire/codec/required.hpp>
#include <profwire/codec/scan.hpp>
#include <profwire/codec/stream_writer.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/enum_names.hpp>
#include <profwire/fields/print.hpp>
#include <profwire/version.hpp>
#include <profwire/wire/reader.hpp>
#include <profwire/wire/utf8.hpp>
#include <profwire/wire/writer.hpp>
