// The order among open passes that share a target, or of which one samples what another draws.
//
// A pass `in_call_order` declares each such use as the user makes it. The passes that must come first become
// its *waits*, and each is flushed at once if it can be. A plain pass never can, since other threads may be
// recording it, and neither can a pass that lies over an open plain pass. Such a wait stays until the
// hand-over, and if the other pass has not run by then, that is an error.
//
// Plain passes declare nothing. They run in the order that they finish, and `check_order` reports the two
// cases in which that cannot be what the user meant.
#include "frame/frame_state.hpp"

namespace drawq::detail {
namespace {

/// Calls `body` for each pass of the back end that takes draws. Passes are the only claimants. By index,
/// since `body` may flush a pass, whose hooks may add and finish others.
template <class Body>
void for_each_recording(const Claims& claims, const Body& body) {
    // NOLINTNEXTLINE(modernize-loop-convert): it may grow meanwhile
    for (std::size_t i = 0; i < claims.claimants().size(); ++i) {
        auto& pass = static_cast<PassState&>(*claims.claimants()[i]);
        if (pass.is_recording()) body(pass);
    }
}

/// Sets a flag for as long as it lives, even if the user's code throws meanwhile.
class Raised {
public:
    explicit Raised(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
    Raised(const Raised&) = delete;
    Raised& operator=(const Raised&) = delete;
    ~Raised() { flag_ = before_; }

private:
    bool& flag_;
    bool before_;
};

/// Whether `test` holds for a texture that the target is known to have.
template <class Test>
bool any_texture(const std::optional<TargetDesc>& target, const Test& test) {
    return target && std::ranges::any_of(target->textures(), [&](Texture texture) {
               return texture != Texture::none && test(texture);
           });
}

}  // namespace

bool PassState::holds(Texture texture) const {
    return any_texture(textures_, [&](Texture own) { return own == texture; });
}

// A depth texture is often shared by targets whose pictures have nothing to do with each other.
bool PassState::shares_target_with(const PassState& other) const {
    return desc.view.target == other.desc.view.target || any_texture(other.textures_, [&](Texture texture) {
               return texture != other.textures_->depth && holds(texture);
           });
}

// What a source or a decode loop will submit is not known, so before its first hand-over it counts as work.
bool PassState::has_pending_work() const {
    if (desc.in_call_order) return has_declared_;
    const bool resolves = textures_ && textures_->resolves != TargetDesc{}.resolves;
    if (!has_drawn_ && (desc.clear.clears_any() || resolves)) return true;
    return std::ranges::any_of(buckets.used(), [&](const auto& bucket) {
        return bucket->has_draws() || (!has_drawn_ && (bucket->desc.source || bucket->desc.decode));
    });
}

PassState* PassState::pass_of(const Wait& wait) const {
    PassState* found = nullptr;
    for_each_recording(frame.tables.claims,
                       [&](PassState& pass) { found = pass.turn_ == wait.turn ? &pass : found; });
    return found;
}

void PassState::take_place_in_order() {
    textures_ = desc.view.target == Target::none ? TargetDesc{} : frame.backend.textures_of(desc.view.target);
    redraws_ = any_texture(textures_, [&](Texture texture) { return frame.drawn.contains(texture); });
    if (desc.in_call_order && !desc.clear.clears_any()) return;
    wait_for_users_of_target();
    flush_awaited();
    has_declared_ = desc.in_call_order;
}

Status PassState::declare_draw(Texture sampled) {
    if (stage_ == Stage::handing_over && !frame.tables.claims.is_drawing) return {};  // From its source.
    if (Status status = check_can_hand_over(); !status.ok()) return status;
    if (!desc.in_call_order)
        return in_context({Error::invalid_argument, "only a pass in_call_order declares draws"});
    const std::size_t old_waits = waits_.size();
    if (!has_declared_) wait_for_users_of_target();
    const auto for_each_new = [&](const auto& body) {
        if (sampled != Texture::none && !declared_.contains(sampled)) body(sampled);
        for (const TextureBinding& binding : desc.view.textures) {
            if (!declared_.contains(binding.texture)) body(binding.texture);
        }
    };
    for_each_new([&](Texture texture) { wait_for_writers_of(texture); });
    if (waits_.size() != old_waits) flush_awaited();
    has_declared_ = true;
    for_each_new([&](Texture texture) { declared_.number(texture); });
    return {};
}

// Declaring can run the user's code, which may change the tables, so each texture is looked up anew.
void PassState::declare_all(const DrawPass& draws) {
    static_cast<void>(frame.note(declare_draw(Texture::none)));
    for (const Batch& batch : draws.batches) {
        for (std::size_t i = 0; i < draws.textures_of(batch, frame.tables).size(); ++i) {
            static_cast<void>(frame.note(declare_draw(draws.textures_of(batch, frame.tables)[i].texture)));
        }
    }
}

// A plain pass keeps its own place among the passes of its target: that is where it finishes.
void PassState::wait_for_users_of_target() {
    if (frame.tables.claims.in_call_order == 0) return;
    for_each_recording(frame.tables.claims, [&](const PassState& other) {
        if (&other == this || !other.has_declared_) return;
        if ((desc.in_call_order && shares_target_with(other)) ||
            any_texture(textures_, [&](Texture texture) { return other.declared_.contains(texture); })) {
            waits_.push_back({other.turn_, true});
        } else if (!textures_ && other.declared_.size() != 0 && !shares_target_with(other)) {
            waits_.push_back({other.turn_, false});
        }
    });
}

void PassState::wait_for_writers_of(Texture texture) {
    for_each_recording(frame.tables.claims, [&](const PassState& other) {
        if (shares_target_with(other) ||
            !(other.desc.in_call_order ? other.has_declared_ : &other.frame == &frame))
            return;
        if (other.holds(texture) || !other.textures_)
            waits_.push_back({other.turn_, other.textures_.has_value()});
    });
}

/// Gives a pass that must still come first, if there is one.
const PassState* PassState::flush_awaited() {
    const Raised in_turn(is_in_turn_);
    const PassState* blocker = nullptr;
    std::size_t kept = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): it may grow meanwhile
    for (std::size_t i = 0; i < waits_.size(); ++i) {
        const Wait wait = waits_[i];
        PassState* const other = pass_of(wait);
        if (other == nullptr || other->flush_early() || !wait.is_certain) continue;
        if (other->has_pending_work()) blocker = other;
        waits_[kept++] = wait;
    }
    waits_.resize(kept);
    return blocker;
}

/// False if it cannot be. If it fails, its frame reports that.
bool PassState::flush_early() {
    if (!desc.in_call_order || is_in_turn_ || frame.tables.claims.is_drawing) return false;
    bool lies_over_plain_pass = false;
    for_each_recording(frame.tables.claims, [&](const PassState& other) {
        lies_over_plain_pass |= &other.frame == &frame && other.index_ < index_ &&
                                !other.desc.in_call_order && shares_target_with(other);
    });
    if (lies_over_plain_pass || flush_awaited() != nullptr) return false;
    static_cast<void>(hand_over(false));
    return true;
}

Status PassState::finish_drawing_to(Texture texture, bool is_imported) {
    if (!is_recording() || !has_declared_ || !(textures_ ? holds(texture) : is_imported)) return {};
    if (flush_early() || !textures_) return {};
    return in_context(
        {Error::misused_frame,
         "it has yet to draw to the texture, and waits for an earlier pass; finish that one first"});
}

Status PassState::out_of_turn(const PassState& blocker) const {
    const std::string other =
        blocker.name_.empty() ? "another pass" : "the pass \"" + std::string(blocker.name_) + '"';
    return in_context(
        {Error::misused_frame,
         "it must follow " + other + ", which is still open; finish that one first" +
             (blocker.desc.in_call_order ? ", or the passes that it lies over or samples" : "")});
}

// Only passes that were added before this one matter. Where the order of adding and the order of finishing
// agree, as they do in `Frame::end`, there is no doubt.
Status PassState::check_order() {
    bool replaces_queued = false;
    while (frame.passes[frame.first_open].stage_ == Stage::finished) ++frame.first_open;
    for (std::size_t i = frame.first_open; i < index_; ++i) {
        PassState& other = frame.passes[i];
        if (!other.is_recording()) continue;
        // Is the other pass yet to draw what this one samples?
        if (!desc.in_call_order && other.textures_ && other.has_pending_work() &&
            !shares_target_with(other) &&
            any_texture(other.textures_, [&](Texture texture) { return reads(texture); })) {
            waits_.push_back({other.turn_, true});
        }
        // Did the other pass queue this one's target between two drawings of it? Its draws could mean either.
        if (other.desc.in_call_order || has_drawn_) continue;
        replaces_queued |= any_texture(textures_, [&](Texture texture) {
            if (other.expected_.contains(texture) || !other.reads(texture)) return false;
            if (!redraws_) other.expected_.number(texture);
            return redraws_;
        });
    }
    if (const PassState* const blocker = flush_awaited()) return out_of_turn(*blocker);
    if (replaces_queued) {
        return in_context({Error::resource_queued,
                           "its target was drawn to before in this frame, and an open pass has queued that "
                           "picture; finish that pass first, or flush it unless the texture is in its view"});
    }
    for (const Texture texture : textures_.value_or(TargetDesc{}).textures()) {
        if (texture != Texture::none) frame.drawn.number(texture);
    }
    return {};
}

// The passes between this one and one that it waits for come forward too, since that one may sample them.
// Those on this one's own target stay behind it.
void PassState::finish_in_turn() {
    if (!is_recording() || is_in_turn_) return;
    // NOLINTNEXTLINE(modernize-loop-convert): it may grow meanwhile
    for (std::size_t i = 0; i < waits_.size(); ++i) {
        const Raised in_turn(is_in_turn_);
        PassState* const awaited = pass_of(waits_[i]);
        if (awaited == nullptr || &awaited->frame != &frame) continue;
        for (std::size_t between = index_ + 1; between < awaited->index_; ++between) {
            if (!shares_target_with(frame.passes[between])) frame.passes[between].finish_in_turn();
        }
        awaited->finish_in_turn();
    }
    if (is_recording()) static_cast<void>(hand_over(true));
}

}  // namespace drawq::detail
