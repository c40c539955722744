using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Threading.Tasks;
using Segue;

/// <summary>Each public method is a test, on the demo's content.</summary>
static class Checks
{
    public static string Content;
    static readonly float[] samples = new float[2 * 800];

    public static void A_frame_leaves_no_garbage()
    {
        using (var engine = Open())
        {
            var values = new[] { new ParameterValue { Name = "surface", Label = "stone" } };
            var levels = new float[16];
            var feed = engine.OpenFeed(new FeedOptions { Rate = 48000, Channels = 2 });
            var wisp = engine.Play("sound/wisp");
            int events = 0;
            engine.TapBuses(block => events += block.Bus == "none" ? 1 : 0);
            engine.RequestMusic("music/lantern");
            Action frame = () =>
            {
                engine.Play("sound/step", new PlayOptions { Gain = 0.5f, Owner = 7, Parameters = values });
                engine.MoveOwner(7, new Vec3(1, 0, 0));
                engine.SetListener(new Vec3(0, 0, 1), new Vec3(0, 0, -1), new Vec3(0, 1, 0));
                engine.SetVoiceGain(wisp, 0.5f);
                Expect(engine.TryStopVoice(default(Voice)) == Status.Stale);
                engine.SetParameter("wind", 0.5f, new Scope { Owner = 7 });
                engine.TryWriteFeed(feed, samples);
                engine.GetSpectrum("master", levels);
                engine.Update();
                engine.Render(samples);
                Expect(engine.GetVoiceInfo(wisp).Sound == "sound/wisp" && engine.GetStats().Rate == 48000);
                Expect(engine.GetParameterInfo("surface").Labels[1] == "stone" && engine.GetMusicInfo().Id != "");
                while (engine.PollEvent(out SegueEvent each))
                {
                    events += each.Id != null ? 1 : 0;
                }
            };
            Repeat(100, frame);
            events = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            Repeat(100, frame);
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Expect(new byte[100000].Sum(each => each) == 0 && GC.GetAllocatedBytesForCurrentThread() > before + garbage);
            Expect(garbage == 0 && events >= 100, $"{garbage} bytes, {events} events");
        }
    }

    public static void Start_can_work_offline_and_an_engine_with_an_output_cannot_be_rendered()
    {
        using (var engine = SegueEngine.Start(Content, new Config { Work = Work.Offline }))
        {
            engine.Play("sound/click");
            engine.Render(samples);
            Expect(samples.Any(each => each != 0));
        }
        using (var engine = SegueEngine.Start(Content, new Config { Output = Output.Silent() }))
        {
            Throws<InvalidOperationException>(() => engine.Render(samples));
        }
        using (var engine = SegueEngine.Open(new Config { Content = Content }))
        {
            engine.ReopenOutput(Output.Silent());
            Throws<InvalidOperationException>(() => engine.Render(samples));
        }
        var missing = Throws<SegueException>(() => SegueEngine.Start("none.segue"));
        Expect(missing.Message.Contains("none.segue: no such package or folder"), missing.Message);
    }

    public static void Start_goes_on_without_a_device()
    {
        var config = new Config { Content = Content, Output = Output.Device() };
        Expect(Throws<SegueException>(() => SegueEngine.Open(config)).Status == Status.NoDevice);
        using (var engine = SegueEngine.Start(Content))
        {
            Collect();
            engine.Update();
            Expect(!engine.Play("sound/click").IsNone);
        }
    }

    public static void A_failed_call_throws_with_its_cause()
    {
        var missing = Throws<SegueException>(() => SegueEngine.Open(new Config { Content = "nowhere/é" }));
        Expect(missing.Status == Status.NotFound && missing.Message.Contains("nowhere/é"), missing.Message);
        using (var engine = Open())
        {
            var unknown = Throws<SegueException>(() => engine.Play("sound/" + new string('ü', 900)));
            Expect(unknown.Status == Status.NotFound && unknown.Message.Contains("sound/üü"), unknown.Message);
            Expect(Throws<SegueException>(() => engine.SetVolume("sfx", float.NaN)).Status == Status.BadArgument);
            Expect(Throws<SegueException>(() => engine.StopMusicOn((Boundary)99)).Status == Status.BadArgument);
            Expect(engine.TrySetVolume("nothing", 1) == Status.NotFound && engine.LastError().Contains("nothing"));
            Throws<ArgumentNullException>(() => engine.Play(null));
            Throws<ArgumentException>(() => engine.Play("sound/click\0more"));
            Throws<ArgumentException>(() => engine.Render(new float[3]));
            Throws<SegueException>(() => engine.Load(new string[] { null }));
            Throws<OverflowException>(() => engine.InspectBus(-1, out BusInfo none));
            Expect(!engine.Play("sound/sting").IsNone && engine.Play("sound/sting").IsNone);
            Expect(engine.TryPlay("sound/sting", out Voice _) == Status.Cooldown);
        }
    }

    public static void A_stale_handle_throws()
    {
        var engine = Open();
        var voice = engine.Play("sound/click");
        using (var other = Open())
        {
            Expect(Throws<SegueException>(() => other.StopVoice(voice)).Status == Status.Stale);
        }
        engine.Render(new float[2 * 96000]);
        engine.Update();
        Expect(Throws<SegueException>(() => engine.SetVoiceGain(voice, 1)).Status == Status.Stale);
        Expect(Throws<SegueException>(() => engine.EndDuck(new Duck(12345))).Status == Status.Stale);
        engine.Dispose();
        engine.Dispose();
        Throws<ObjectDisposedException>(() => engine.Update());
        Throws<ObjectDisposedException>(() => engine.Render(samples));
    }

    public static void Values_of_every_kind_reach_C_and_come_back()
    {
        using (var engine = Open())
        {
            var voice = engine.Play("sound/click", new PlayOptions { Tag = ulong.MaxValue, Seed = 0, Ui = true });
            var info = engine.GetVoiceInfo(voice);
            Expect(info.Voice == voice && info.Tag == ulong.MaxValue && info.Seed == 0 && info.Rate == 1);
            engine.MoveOwner(0, new Vec3(1, 2, 3));
            engine.SetParameter("wind", 1, new Scope { Owner = 0 });
            Expect(engine.GetParameterInfo("wind").Value == 0);
            Expect(engine.GetParameterInfo("wind", new Scope { Owner = 0 }).Value == 1);

            var clip = new Clip { Data = new byte[9600], Format = ClipFormat.Int16, Channels = 1, Rate = 48000 };
            var lease = engine.LoadClip("clip/own", clip);
            engine.WaitLease(lease);
            Expect(engine.PollLease(lease, out Stage stage) == Status.Ok && stage == Stage.Ready);
            Expect(engine.GetSoundLength("clip/own").Frames == 4800);

            engine.SetVolume("sfx", 0.25f);
            string saved = engine.SaveVolumes();
            engine.SetVolume("sfx", 1);
            Expect(engine.RestoreVolumes(saved) == Status.Ok && engine.InspectBus(2, out BusInfo bus) && bus.Volume == 0.25f);
            Expect(engine.PollEvent(out SegueEvent first) && Library.DescribeEvent(first).Contains("sound/click"));
        }
        var fields = new List<string>();
        var document = new Document { Kind = "sound", File = "é.json", Text = "{\"version\": 1, \"gäin\": 1}" };
        Throws<SegueException>(() => Library.CheckDocument(document, problem => fields.Add(problem.Field)));
        Expect(fields.Contains("gäin"), string.Join(" ", fields));
    }

    public static void An_effect_changes_the_mix()
    {
        string effect = "\"effects\": [{\"type\": \"custom\", \"function\": \"fill\", \"numbers\": {\"level\": 0.25}}]";
        string profile = File.ReadAllText(Content + "/profile.json").Replace("\"name\": \"ui\",", $"\"name\": \"ui\", {effect},");
        using (var engine = Open(new Config { Profile = profile }))
        {
            engine.RegisterEffect("fill", block =>
            {
                block.Samples.Fill(block.Numbers.ToArray().Single(each => each.Name == "level").Value);
                return true;
            });
            Collect();
            engine.Play("sound/click");
            Repeat(2, () => engine.Render(samples));
            Expect(Math.Abs(samples[1599] - 0.25 * 0.8) < 1e-6, $"{samples[1599]}");
        }
    }

    public static void What_a_callback_throws_reaches_the_caller()
    {
        var files = Files.Folder(Content);
        Throws<TimeoutException>(() => Library.AnalyseAudio(files, "audio/wisp.ogg", (info, piece) => { throw new TimeoutException(); }));
        SegueEngine engine = null;
        using (engine = Open(new Config { Log = (level, channel, line) => engine?.Update() }))
        {
            Collect();
            Throws<InvalidOperationException>(() => engine.TryPlay("sound/none", out Voice _));
            engine.Update();
        }
    }

    public static void An_engine_keeps_the_files_that_it_reads()
    {
        var zip = new MemoryStream();
        using (var archive = new ZipArchive(zip, ZipArchiveMode.Create, true))
        {
            foreach (string path in Directory.GetFiles(Content, "*", SearchOption.AllDirectories))
            {
                using (var entry = archive.CreateEntry(path.Substring(Content.Length + 1), CompressionLevel.Fastest).Open())
                {
                    byte[] bytes = File.ReadAllBytes(path);
                    entry.Write(bytes, 0, bytes.Length);
                }
            }
        }
        byte[] zipped = zip.ToArray();
        var files = Files.FromStreams(path => new ZipArchive(new MemoryStream(zipped)).GetEntry(path)?.Open());
        using (var engine = SegueEngine.Open(new Config { Files = files }))
        {
            files.Dispose();
            Collect();
            engine.WaitLease(engine.Load(new[] { "sound/click" }));
            engine.Play("sound/click");
            engine.Render(samples);
            Expect(samples.Any(sample => sample != 0));
        }
        Throws<ObjectDisposedException>(() => SegueEngine.Open(new Config { Files = files }));
        var broken = Files.FromStreams(path => { throw new IOException(new string('é', 5000)); });
        var failure = Throws<SegueException>(() => SegueEngine.Open(new Config { Files = broken }));
        Expect(failure.Status == Status.FileError && failure.Message.Contains("éé"), failure.Message);
    }

    public static void A_package_plays_from_memory()
    {
        byte[] bytes = File.ReadAllBytes("demo.segue");
        var packages = Packages.Create();
        Throws<SegueException>(() => packages.AddPackageMemory(new ReadOnlySpan<byte>(bytes, 0, bytes.Length / 2)));
        packages.AddPackageMemory(bytes);
        Array.Clear(bytes, 0, bytes.Length);
        using (var engine = Open(new Config { Files = packages.PackagedFiles() }))
        {
            packages.Dispose();
            Collect();
            engine.RequestMusic("music/menu");
            Repeat(20, () => { engine.Update(); engine.Render(samples); });
            Expect(samples.Any(sample => sample != 0));
        }
    }

    public static void A_copied_recording_outlives_its_engine()
    {
        var engine = Open(new Config { RecordBytes = 1 << 20 });
        engine.Play("sound/click");
        engine.Update();
        engine.Render(samples);
        using (var recording = engine.CopyRecording(0))
        {
            engine.Dispose();
            Expect(recording.WriteRecording(out string text) == Status.Ok && text.Contains("sound/click"));
        }
    }

    public static void Threads_may_use_an_engine_while_it_is_disposed_of()
    {
        var engine = SegueEngine.Open(new Config { Content = Content, LogToStderr = false });
        engine.WaitLease(engine.Load(new[] { "sound/spark" }));
        var jobs = new Action[] { () => engine.Render(samples), () => engine.Play("sound/spark"), () => engine.Update() };
        var tasks = jobs.Select(job => Task.Factory.StartNew(
            () => Throws<ObjectDisposedException>(() => Repeat(int.MaxValue, job)), TaskCreationOptions.LongRunning)).ToArray();
        while (engine.GetStats().Frame < 48000)
        {
            engine.Play("sound/spark");
        }
        engine.Dispose();
        Task.WaitAll(tasks);
    }

    static SegueEngine Open(Config config = default(Config))
    {
        config.Content = Content;
        config.Work = Work.Offline;
        config.LogToStderr = false;
        var engine = SegueEngine.Open(config);
        engine.Load(new[] { "sound/wisp", "sound/step", "sound/click", "sound/sting" });
        engine.Update();
        return engine;
    }

    static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    static void Repeat(int times, Action action)
    {
        for (int i = 0; i < times; i++)
        {
            action();
        }
    }

    static void Expect(bool holds, string found = "")
    {
        if (!holds)
        {
            throw new Exception($"The check failed. {found}");
        }
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new Exception($"No {typeof(T).Name} was thrown.");
    }
}
