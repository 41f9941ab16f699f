// The sieve's course, and its second sweep, from the first draw on.
#include "sprite/hidden/sieve.hpp"

#include "device/device_state.hpp"

namespace drawq::sprite::detail {
namespace {

constexpr double most_surface_pixels = 8192.0 * 8192;
/// A change of state costs a software renderer about as much as drawing this many pixels more simply saves.
constexpr float least_for_a_call = 16384;

/// Whether each of its pixels is one texel, unchanged.
bool shows_bare_texels(const Record& record) {
    return record.has(flag::aligned) && record.has(flag::nearest) && !record.has(flag::wraps) &&
           record.color == Color{} && record.upright().added_or_hull == Shorts{};
}

bool is_barrier(const ReadyRun& run) {
    return run.kind == RunKind::callback || run.state->reads_target;
}

/// The same record for other pixels.
void cut_to(Record& record, const Edges& pixels) {
    const Shorts cut = to_shorts(Lanes::load_ints(&pixels));
    std::memcpy(&record.shape[4], &cut, sizeof cut);
}

}  // namespace

// A GPU shades a small sprite in less time than it takes to look at it.
bool Sieve::can_pay(const Job& job) {
    const double surface = static_cast<double>(job.size.width) * job.size.height;
    if (job.device == nullptr || job.draws == 0 || surface > most_surface_pixels) return false;
    // A record holds pixels in 16 bits. Only a device that draws nothing takes a larger view.
    if (std::max(job.size.width, job.size.height) > 0xFFFF) return false;
    const double pixels_a_draw = job.pixels / static_cast<double>(job.draws);
    return job.slow_pixels ? pixels_a_draw >= 16 : pixels_a_draw >= 1024 && job.pixels >= 1.5 * surface;
}

Record& Sieve::Output::add(const ReadyRun& source, std::span<const Record> added, std::size_t draws,
                           Shading shading, bool is_opaque) {
    const std::size_t first = records.size();
    if (stretches.empty() || stretches.back().source != &source || stretches.back().run.shading != shading) {
        Stretch& stretch = stretches.emplace_back(Stretch{source, &source, first, 0});
        stretch.run.shading = shading;
        stretch.run.is_opaque = is_opaque;
        if (source.kind == RunKind::sprites) stretch.run.draws = 0;
    }
    stretches.back().count += added.size();
    if (source.kind == RunKind::sprites) stretches.back().run.draws += draws;
    records.resize(first + added.size());
    std::ranges::copy(added, &records[first]);
    return records[first];
}

Sieve::Outcome Sieve::sift(const Job& job) {
    job_ = job;
    outcome_ = {};
    has_hulls_ = false;
    surface_ = {0, 0, job.size.width, job.size.height};
    for (Output* output : {&front_, &rest_}) {
        output->records.clear();
        output->stretches.clear();
    }
    copies_.clear();
    if (job.copier != nullptr) shaded_.reset(surface_.rect());
    for (auto first = job.runs.begin(); first != job.runs.end();) {
        const auto barrier = std::find_if(first, job.runs.end(), is_barrier);
        examine_runs({first, barrier});
        if (first == job.runs.begin()) outcome_.covers_surface = covered_.is_full();
        const auto rest_before = static_cast<std::ptrdiff_t>(rest_.stretches.size());
        write_kept();
        rest_.stretches.insert(rest_.stretches.begin() + rest_before, front_.stretches.begin(),
                               front_.stretches.end());
        front_.stretches.clear();
        job_.copier = nullptr;
        first = barrier;
        if (first != job.runs.end()) rest_.stretches.push_back({*first++, nullptr, 0, 0});
    }
    // Only now have the records stopped moving.
    runs_.clear();
    for (const Output::Stretch& stretch : rest_.stretches) {
        ReadyRun& run = runs_.emplace_back(stretch.run);
        const Record* const records = (run.is_opaque ? front_ : rest_).records.data();
        // The shader for copies cannot draw a hull. The next one gives copies the same pixels.
        if (has_hulls_ && !run.is_opaque) run.shading = std::max(run.shading, Shading::aligned);
        if (stretch.count != 0) run.bytes = std::as_bytes(std::span(records + stretch.first, stretch.count));
    }
    outcome_.runs = runs_;
    outcome_.copies = copies_;
    return outcome_;
}

void Sieve::write_kept() {
    bool may_move = job_.slow_pixels && job_.may_add_calls && solid_pixels_ >= 2 * least_for_a_call;
    if (may_move) blended_.reset(surface_.rect());
    for (std::size_t i = kept_.size(); i-- > 0;) {
        const Kept& quad = kept_[i];
        const ReadyRun& run = *quad.run;
        if (quad.is_examined) {
            write(quad, may_move);
            continue;
        }
        // Where these draw is not known, so nothing may pass them.
        may_move = may_move && is_mask(run.state->stencil);
        if (quad.records.empty()) {
            rest_.stretches.push_back({run, nullptr, 0, 0});
        } else {
            rest_.add(run, quad.records, quad.records.size(), run.shading, false);
        }
    }
}

void Sieve::write(const Kept& quad, bool may_move) {
    const Record& record = quad.records.front();
    const auto note_blended = [&](const Edges& pixels) {
        if (may_move) blended_.add(pixels.rect());
    };
    if (record.form() != 0) {
        rest_.add(*quad.run, quad.records, 1, quad.run->shading, false);
        return note_blended(quad.pixels);
    }
    const Piece whole{quad.pixels, may_move && quad.is_solid && !blended_.touches(quad.pixels.rect())};
    const std::span<const Piece> pieces =
        quad.cells == no_cells ? std::span(&whole, 1)
                               : cells_.cut(quad.pixels, quad.cells, may_move ? &blended_ : nullptr);
    outcome_.saved_pixels += pixels_of(record);
    if (pieces.empty()) {
        // One empty piece keeps the state in the pass.
        outcome_.hidden += quad.run->kind == RunKind::sprites ? 1 : 0;
        return write_piece(quad, {});
    }

    float cost_of_pieces = 0;
    for (const Piece& piece : pieces) cost_of_pieces += cost::of(piece.pixels, piece.is_solid);
    const float cost_of_hull = cost::of(quad.pixels, false) - quad.pixels.area() + quad.hull_pixels;
    if (quad.hull_pixels != 0 && cost_of_hull < cost_of_pieces) {
        Record& copy = rest_.add(*quad.run, quad.records, 1, quad.run->shading, false);
        cut_to(copy, quad.pixels);
        std::memcpy(&copy.shape[6], &quad.hull, sizeof quad.hull);
        copy.flags |= flag::has_hull;
        outcome_.saved_pixels -= quad.hull_pixels;
        has_hulls_ = true;
        return note_blended(quad.pixels);
    }
    for (const Piece& piece : pieces) {
        write_piece(quad, piece);
        if (!piece.is_solid) note_blended(piece.pixels);
    }
}

void Sieve::write_piece(const Kept& quad, const Piece& piece) {
    const Shading shading = piece.is_solid ? shading_in_front(quad, piece.pixels) : quad.run->shading;
    Record& record =
        (piece.is_solid ? front_ : rest_).add(*quad.run, quad.records, 1, shading, piece.is_solid);
    cut_to(record, piece.pixels);
    outcome_.saved_pixels -= piece.pixels.area();
    if (!piece.is_solid || piece.pixels.is_empty() || job_.copier == nullptr) return;
    const std::optional<PixelCopy> copy = copy_of(quad, piece.pixels);
    if (!copy || shaded_.touches(piece.pixels.rect())) return shaded_.add(piece.pixels.rect());
    copies_.push_back(*copy);
    record.texels = no_texels;
}

std::optional<PixelCopy> Sieve::copy_of(const Kept& quad, const Edges& pixels) const {
    const Record& record = quad.records.front();
    PixelCopy copy{Texture::none, record.color, pixels.rect(), pixels.left, pixels.top};
    if (const UsedPicture* const picture = quad.run->picture_of(record);
        picture != nullptr && picture->handle == job_.white) {
        if (record.color.a != 255 || record.upright().added_or_hull != Shorts{}) return {};
        return copy;
    }
    const auto [left, top, right, bottom] = record.upright().place;
    const Shorts& texels = record.texels;
    if (!shows_bare_texels(record) || record.has(flag::on_its_side) ||
        right - left != static_cast<float>(texels[2] - texels[0]) ||
        bottom - top != static_cast<float>(texels[3] - texels[1]))
        return {};
    copy.from = quad.run->state->texture;
    copy.area.x += texels[0] - static_cast<std::int32_t>(left);
    copy.area.y += texels[1] - static_cast<std::int32_t>(top);
    const auto* const texture = job_.copier->textures.find_for_draw(copy.from);
    if (texture == nullptr || !texture->can_copy()) return {};
    return copy;
}

Shading Sieve::shading_in_front(const Kept& quad, const Edges& pixels) const {
    const bool is_copy = shows_bare_texels(quad.records.front());
    const bool changes_state =
        !front_.stretches.empty() && front_.stretches.back().run.shading != Shading::copy;
    return is_copy && (!changes_state || pixels.area() >= least_for_a_call) ? Shading::copy
                                                                            : quad.run->shading;
}

}  // namespace drawq::sprite::detail
