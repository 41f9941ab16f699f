// Passes that share targets, or sample each other's.
#include <random>

#include "support/story_driver.hpp"

namespace drawq::test {
namespace {

/// The least immediate front end: it keeps its draws until the pass asks for them.
class Pen final : public DrawSource {
public:
    static std::shared_ptr<Pen> open(StoryDevice& device, Frame& frame, PassDesc desc) {
        auto pen = std::make_shared<Pen>();
        desc.in_call_order = true;
        pen->device_ = &device;
        pen->pass = &frame.add_pass(desc);
        pen->pass->add_bucket({.order = Order::as_submitted, .source = pen});
        return pen;
    }

    void draw(char letter, Texture sampled = Texture::none) {
        if (draws_.empty()) {
            EXPECT_OK(pass->declare());
        }
        if (std::ranges::find(draws_, sampled, &Stroke::second) == draws_.end()) {
            EXPECT_OK(pass->declare(sampled));
        }
        draws_.emplace_back(letter, sampled);
    }

    Pass* pass = nullptr;

private:
    using Stroke = std::pair<char, Texture>;

    SourceCounts submit(Recorder& out) override {
        for (const auto& [letter, sampled] : std::exchange(draws_, {})) device_->submit(out, letter, sampled);
        return {};
    }
    void closed() override {}

    StoryDevice* device_ = nullptr;
    std::vector<Stroke> draws_;
};

class PassOrder : public testing::Test {
protected:
    PassOrder() { frame.begin(); }

    std::shared_ptr<Pen> pen_on(Target target, bool clears = true) {
        return Pen::open(device, frame, pass_on(target, clears));
    }
    Pass& plain(Target target, char letter, Texture sampled = Texture::none, std::string_view name = {}) {
        Pass& pass = frame.add_pass(pass_on(target, true, name));
        device.submit(pass.add_bucket().recorder(), letter, sampled);
        return pass;
    }
    Status paint(char letter, Texture sampled = Texture::none) {
        const auto pen = pen_on(a.target);
        pen->draw(letter, sampled);
        return pen->pass->finish();
    }

    StoryDevice device;
    const StoryDevice::Surface a = device.add_surface();
    const StoryDevice::Surface b = device.add_surface();
    Frame frame{device};
};

TEST_F(PassOrder, ATargetThatIsUsedTwiceShowsBothPictures) {
    const auto window = pen_on(Target::none);
    EXPECT_OK(paint('r'));
    window->draw('L', a.texture);
    EXPECT_OK(paint('b'));
    window->draw('R', a.texture);
    EXPECT_OK(plain(a.target, 'g').finish());
    window->draw('M', a.texture);
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "L(r)R(b)M(g)");
}

TEST_F(PassOrder, ASurfaceSeesWhatAnOpenCanvasHasDrawn) {
    pen_on(b.target)->draw('s');
    const auto window = pen_on(Target::none);
    EXPECT_OK(paint('p', b.texture));
    window->draw('w', a.texture);
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "w(p(s))");
}

TEST_F(PassOrder, PassesThatDoNotMeetAreNotFlushed) {
    const auto window = pen_on(Target::none);
    window->draw('x', b.texture);
    EXPECT_OK(paint('p', b.texture));
    window->draw('y', b.texture);
    EXPECT_OK(frame.end());
    EXPECT_EQ(frame.stats().draw_calls, 2U);
}

TEST_F(PassOrder, AnyCallsOfSeveralPensGiveWhatDrawingAtOnceWould) {
    const std::array surfaces{StoryDevice::Surface{}, a, b, device.add_surface()};
    Frame other(device);
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        std::minstd_rand random(seed + 1);
        frame.begin();
        other.begin();
        device.story().texts.clear();
        std::map<Texture, std::string> wanted;
        std::vector<std::pair<std::shared_ptr<Pen>, Texture>> pens;
        for (char letter = 'A'; letter <= 'Z'; ++letter) {
            const StoryDevice::Surface chosen = surfaces[random() % surfaces.size()];
            const auto action = random() % 10;
            if (pens.empty() || action < 2) {
                const bool clears = random() % 2 == 0;
                pens.emplace_back(
                    Pen::open(device, random() % 4 == 0 ? other : frame, pass_on(chosen.target, clears)),
                    chosen.texture);
                if (clears) wanted[chosen.texture].clear();
                continue;
            }
            const auto pen = pens.begin() + static_cast<std::ptrdiff_t>(random() % pens.size());
            if (action == 2) {
                ASSERT_OK(pen->first->pass->finish());
                pens.erase(pen);
            } else if (action == 3 && chosen.texture != Texture::none) {
                ASSERT_OK(device.read(chosen.texture).status());
                ASSERT_EQ(device.text(chosen.texture), wanted[chosen.texture]) << seed;
            } else if (chosen.texture == Texture::none || chosen.texture == pen->second) {
                pen->first->draw(letter);
                wanted[pen->second] += letter;
            } else {
                pen->first->draw(letter, chosen.texture);
                wanted[pen->second]
                    .append(1, letter)
                    .append("(")
                    .append(wanted[chosen.texture].substr(0, 200))
                    .append(")");
            }
        }
        ASSERT_OK(other.end());
        ASSERT_OK(frame.end());
        for (const auto& surface : surfaces)
            ASSERT_EQ(device.text(surface.texture), wanted[surface.texture]) << seed;
    }
}

TEST_F(PassOrder, ACanvasWaitsForALaterPlainPassThatItSamples) {
    const auto hud = pen_on(Target::none);
    plain(b.target, 's');
    plain(a.target, 'm', b.texture);
    hud->draw('h', a.texture);
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "h(m(s))");
}

TEST_F(PassOrder, CanvasesStayOverAnOpenPlainPass) {
    plain(Target::none, 's');
    pen_on(Target::none, false)->draw('1');
    pen_on(Target::none, false)->draw('2');
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "s12");
}

TEST_F(PassOrder, ACanvasCannotOvertakeAPlainPass) {
    plain(b.target, 's', Texture::none, "scene");
    const Status status = paint('p', b.texture);
    EXPECT_EQ(status.error(), Error::misused_frame);
    EXPECT_NE(status.message().find("\"scene\""), std::string::npos);

    // Flushing this one would put it under the scene.
    frame.begin();
    Pass& scene = plain(Target::none, 's');
    const auto hud = pen_on(Target::none, false);
    EXPECT_OK(paint('r'));
    hud->draw('L', a.texture);
    EXPECT_EQ(paint('b').error(), Error::misused_frame);
    EXPECT_OK(scene.finish());
    EXPECT_OK(paint('g'));
    hud->draw('R', a.texture);
    EXPECT_EQ(frame.end().error(), Error::misused_frame);
    EXPECT_EQ(device.text(), "sL(r)R(g)");
}

TEST_F(PassOrder, PlainPassesRunInTheOrderThatTheyFinish) {
    device.text(b.texture) = "old";
    plain(Target::none, 'w', a.texture);
    EXPECT_OK(plain(a.target, '1').finish());
    EXPECT_OK(plain(a.target, '2', b.texture).finish());
    plain(b.target, 'n');
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "w(2(old))");
}

TEST_F(PassOrder, APlainPassCannotSampleAnEarlierOneThatHasNotRun) {
    plain(a.target, 's');
    EXPECT_EQ(plain(b.target, 'x', a.texture).finish().error(), Error::misused_frame);

    frame.begin();
    Pass& shadow = plain(a.target, 's');
    PassDesc desc = pass_on(b.target);
    desc.begin = [&] { return shadow.finish(); };
    Pass& scene = frame.add_pass(desc);
    device.submit(scene.add_bucket().recorder(), 'x', a.texture);
    EXPECT_OK(scene.finish());

    // A canvas is simply flushed.
    pen_on(a.target)->draw('c');
    EXPECT_OK(plain(Target::none, 'y', a.texture).finish());
    EXPECT_EQ(device.text(b.texture) + device.text(), "x(s)y(c)");
}

TEST_F(PassOrder, APictureThatAPlainPassHasQueuedCannotBeReplaced) {
    for (const bool flushes : {false, true}) {
        frame.begin();
        Pass& window = frame.add_pass(pass_on(Target::none));
        Recorder& recorder = window.add_bucket().recorder();
        EXPECT_OK(plain(a.target, 'r').finish());
        device.submit(recorder, 'L', a.texture);
        if (flushes) {
            EXPECT_OK(window.flush());
        }
        EXPECT_EQ(plain(a.target, 'b').finish().error(), flushes ? Error::none : Error::resource_queued);
        device.submit(recorder, 'R', a.texture);
        EXPECT_OK(window.finish());
    }
    EXPECT_EQ(device.text(), "L(r)R(b)");
}

TEST_F(PassOrder, KeptDrawsInACanvasPassDeclareThemselves) {
    const KeptDraws kept = must(plain(Target::none, 'k', a.texture).keep());
    pen_on(a.target)->draw('r');
    pen_on(Target::none)->pass->add_kept(kept);
    EXPECT_OK(paint('b'));
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(), "k(r)");
}

TEST_F(PassOrder, TransfersComeAfterWhatACanvasHasDrawn) {
    const auto pen = pen_on(a.target);
    pen->draw('1');
    EXPECT_OK(device.copy(a.texture, b.texture));
    pen->draw('2');
    EXPECT_OK(device.update(a.texture, {0, 0, 1, 1}, bytes_of(std::array<char, 4>{'u'})));
    pen->draw('3', b.texture);
    EXPECT_EQ(device.copy(device.add_surface().texture, b.texture).error(), Error::resource_queued);
    EXPECT_OK(frame.end());
    EXPECT_EQ(device.text(a.texture), "12u3(1)");
}

TEST_F(PassOrder, WhereTargetsAreUnknownCanvasesAreFlushedToBeSafe) {
    struct Own final : Backend {
        Result<CallCounts> execute(const CommandList& list) override {
            order += list.name();
            return CallCounts{};
        }
        std::string order;
    } own;
    Frame own_frame(own);
    own_frame.begin();
    const auto add = [&](Target target, std::string_view name) -> Pass& {
        PassDesc desc = pass_on(target, true, name);
        desc.in_call_order = true;
        return own_frame.add_pass(desc);
    };
    add(Target{1}, "s");
    Pass& window = add(Target::none, "w");
    EXPECT_OK(window.declare(Texture{7}));
    EXPECT_EQ(own.order, "s");
    EXPECT_OK(add(Target{2}, "t").finish());
    EXPECT_EQ(own.order, "swt");
    EXPECT_EQ(own_frame.add_pass(pass_on(Target::none)).declare().error(), Error::invalid_argument);
}

}  // namespace
}  // namespace drawq::test
