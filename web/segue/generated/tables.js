// `make api` makes this file from the C headers.

/** @import { Call, Type } from '../tables.js' */

/** The fields of the config that a page may set. */
export const CONFIG = ["profile","tickRate","owners","requests","stepSounds","seed","lookAhead","queueWindow","recordBytes","cpu","speakers"];

/** @type {Record<string, Type>} */
export const TYPES = {
  "segue_files": {
    "shape": "sized",
    "size": 40,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"user","type":"pointer","form":"user","offset":4},
      {
        "name": "open",
        "type": "function",
        "form": "callback",
        "offset": 8,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"path","type":"string"},
            {"name":"file","type":"pointer","form":"reference","out":true},
            {"name":"length","type":"count","form":"reference","out":true},
            {"name":"error","type":"segue_error","form":"reference","out":true}
          ],
          "result": "segue_status"
        }
      },
      {
        "name": "read",
        "type": "function",
        "form": "callback",
        "offset": 12,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"file","type":"pointer"},
            {"name":"buffer","type":"uint8_t","form":"array","out":true,"length":"bytes"},
            {"name":"bytes","type":"size_t","form":"length"},
            {"name":"got","type":"size_t","form":"reference","out":true},
            {"name":"error","type":"segue_error","form":"reference","out":true}
          ],
          "result": "segue_status"
        }
      },
      {
        "name": "seek",
        "type": "function",
        "form": "callback",
        "offset": 16,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"file","type":"pointer"},
            {"name":"offset","type":"uint64_t"},
            {"name":"error","type":"segue_error","form":"reference","out":true}
          ],
          "result": "segue_status"
        }
      },
      {
        "name": "close",
        "type": "function",
        "form": "callback",
        "offset": 20,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"file","type":"pointer"}
          ],
          "result": "void"
        }
      },
      {
        "name": "list",
        "type": "function",
        "form": "callback",
        "offset": 24,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"folder","type":"string"},
            {
              "name": "each",
              "type": "segue_entry_fn",
              "form": "callback",
              "signature": {
                "parameters": [
                  {"name":"user","type":"pointer","form":"user"},
                  {"name":"name","type":"string"},
                  {"name":"isFolder","type":"bool"}
                ],
                "result": "void"
              }
            },
            {"name":"eachUser","type":"pointer","form":"user"},
            {"name":"error","type":"segue_error","form":"reference","out":true}
          ],
          "result": "segue_status"
        }
      },
      {
        "name": "ready",
        "type": "function",
        "form": "callback",
        "offset": 28,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"file","type":"pointer"}
          ],
          "result": "bool"
        }
      },
      {
        "name": "origin",
        "type": "function",
        "form": "callback",
        "offset": 32,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"file","type":"pointer"}
          ],
          "result": "string"
        }
      },
      {
        "name": "excerpt",
        "type": "function",
        "form": "callback",
        "offset": 36,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"file","type":"pointer"},
            {"name":"rate","type":"uint32_t"},
            {"name":"begin","type":"count","form":"reference","out":true},
            {"name":"end","type":"count","form":"reference","out":true}
          ],
          "result": "void"
        }
      }
    ]
  },
  "segue_error": {
    "shape": "sized",
    "size": 2052,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"message","type":"char","form":"fixed","count":2048,"offset":4}
    ]
  },
  "segue_status": {"shape":"enum","words":{"ok":0,"bad_argument":1,"no_memory":2,"no_thread":3,"no_device":4,"not_found":5,"file_error":6,"bad_content":7,"bad_audio":8,"ends_early":9,"too_large":10,"unsupported":11,"cancelled":12,"not_ready":13,"changed":14,"stale":15,"queue_full":16,"not_loaded":17,"voices_full":18,"group_full":19,"cooldown":20,"active":21,"needs_owner":22,"owners_full":23,"paused":24,"duplicate":25,"overlap":26,"no_match":27}},
  "segue_audio_info": {
    "shape": "sized",
    "size": 80,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"format","type":"string","offset":4},
      {"name":"rate","type":"uint32_t","offset":8},
      {"name":"channels","type":"uint32_t","offset":12},
      {"name":"frames","type":"count","offset":16},
      {"name":"peak","type":"float","offset":24},
      {"name":"hasLoop","type":"bool","offset":28},
      {"name":"loopShortened","type":"bool","offset":29},
      {"name":"loopBegin","type":"count","offset":32},
      {"name":"loopEnd","type":"count","offset":40},
      {"name":"hasStartTime","type":"bool","offset":48},
      {"name":"startTime","type":"count","offset":56},
      {"name":"bits","type":"uint32_t","offset":64},
      {"name":"warning","type":"string","offset":68},
      {"name":"isUnsupported","type":"bool","offset":72}
    ]
  },
  "segue_engine": {"shape":"opaque"},
  "segue_duck": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_clip": {
    "shape": "sized",
    "size": 48,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"data","type":"uint8_t","form":"array","length":"bytes","offset":4},
      {"name":"bytes","type":"size_t","form":"length","offset":8},
      {"name":"format","type":"segue_clip_format","offset":12},
      {"name":"channels","type":"uint32_t","offset":16},
      {"name":"rate","type":"uint32_t","offset":20},
      {"name":"like","type":"string","offset":24},
      {"name":"loop","type":"bool","offset":28},
      {"name":"loopBegin","type":"count","offset":32},
      {"name":"loopEnd","type":"count","offset":40}
    ]
  },
  "segue_clip_format": {"shape":"enum","words":{"file":0,"int16":1,"float":2}},
  "segue_lease": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_sound_length": {
    "shape": "sized",
    "size": 40,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"seconds","type":"double","offset":8},
      {"name":"shortestSeconds","type":"double","offset":16},
      {"name":"frames","type":"count","offset":24},
      {"name":"rate","type":"uint32_t","offset":32},
      {"name":"loops","type":"bool","offset":36}
    ]
  },
  "segue_validation": {
    "shape": "sized",
    "size": 32,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"files","type":"segue_files","form":"reference","offset":4},
      {"name":"ids","type":"string","form":"array","length":"idCount","offset":8},
      {"name":"idCount","type":"size_t","form":"length","offset":12},
      {"name":"headersOnly","type":"bool","offset":16},
      {
        "name": "report",
        "type": "segue_diagnostic_fn",
        "form": "callback",
        "offset": 20,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"diagnostic","type":"segue_diagnostic","form":"reference"}
          ],
          "result": "void"
        }
      },
      {
        "name": "progress",
        "type": "segue_progress_fn",
        "form": "callback",
        "offset": 24,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"done","type":"double"},
            {"name":"file","type":"string"}
          ],
          "result": "bool"
        }
      },
      {"name":"user","type":"pointer","form":"user","offset":28}
    ]
  },
  "segue_diagnostic": {
    "shape": "sized",
    "size": 36,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"isError","type":"bool","offset":4},
      {"name":"code","type":"string","offset":8},
      {"name":"file","type":"string","offset":12},
      {"name":"field","type":"string","offset":16},
      {"name":"message","type":"string","offset":20},
      {"name":"suggestion","type":"string","offset":24},
      {"name":"line","type":"uint32_t","offset":28},
      {"name":"column","type":"uint32_t","offset":32}
    ]
  },
  "segue_document": {
    "shape": "sized",
    "size": 20,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"kind","type":"string","offset":4},
      {"name":"file","type":"string","offset":8},
      {"name":"text","type":"string","length":"length","offset":12},
      {"name":"length","type":"size_t","form":"length","offset":16}
    ]
  },
  "segue_config": {
    "shape": "sized",
    "size": 104,
    "defaults": "segue_default_config_into",
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"content","type":"string","offset":4},
      {"name":"files","type":"segue_files","form":"reference","offset":8},
      {"name":"profile","type":"string","offset":12},
      {"name":"output","type":"segue_output","form":"reference","offset":16},
      {"name":"allocator","type":"segue_allocator","form":"reference","offset":20},
      {"name":"work","type":"segue_work","offset":24},
      {"name":"rate","type":"uint32_t","offset":28},
      {"name":"tickRate","type":"uint32_t","offset":32},
      {"name":"owners","type":"uint32_t","offset":36},
      {"name":"requests","type":"uint32_t","offset":40},
      {"name":"stepSounds","type":"bool","offset":44},
      {"name":"seed","type":"uint64_t","offset":48},
      {"name":"lookAhead","type":"double","offset":56},
      {"name":"queueWindow","type":"double","offset":64},
      {"name":"recordBytes","type":"size_t","offset":72},
      {"name":"cpu","type":"string","offset":76},
      {"name":"logToStderr","type":"bool","offset":80},
      {"name":"logFile","type":"string","offset":84},
      {
        "name": "log",
        "type": "segue_log_fn",
        "form": "callback",
        "offset": 88,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"level","type":"segue_log_level"},
            {"name":"channel","type":"string"},
            {"name":"line","type":"string"}
          ],
          "result": "void"
        }
      },
      {"name":"logUser","type":"pointer","form":"user","offset":92},
      {"name":"speakers","type":"segue_speakers","offset":96}
    ]
  },
  "segue_output": {
    "shape": "sized",
    "size": 28,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"user","type":"pointer","form":"user","offset":4},
      {
        "name": "open",
        "type": "function",
        "form": "callback",
        "offset": 8,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"engine","type":"segue_engine"},
            {"name":"rate","type":"uint32_t"},
            {"name":"stream","type":"pointer","form":"reference","out":true},
            {"name":"latency","type":"uint32_t","form":"reference","out":true},
            {"name":"error","type":"segue_error","form":"reference","out":true}
          ],
          "result": "segue_status"
        }
      },
      {
        "name": "state",
        "type": "function",
        "form": "callback",
        "offset": 12,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"stream","type":"pointer"}
          ],
          "result": "segue_output_state"
        }
      },
      {
        "name": "close",
        "type": "function",
        "form": "callback",
        "offset": 16,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"stream","type":"pointer"}
          ],
          "result": "void"
        }
      },
      {"name":"recovers","type":"bool","offset":20},
      {
        "name": "latency",
        "type": "function",
        "form": "callback",
        "offset": 24,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"stream","type":"pointer"}
          ],
          "result": "uint32_t"
        }
      }
    ]
  },
  "segue_output_state": {"shape":"enum","words":{"none":0,"ready":1,"waiting":2,"lost":3}},
  "segue_allocator": {
    "shape": "sized",
    "size": 16,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"user","type":"pointer","form":"user","offset":4},
      {
        "name": "allocate",
        "type": "function",
        "form": "callback",
        "offset": 8,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"bytes","type":"size_t"}
          ],
          "result": "pointer"
        }
      },
      {
        "name": "release",
        "type": "function",
        "form": "callback",
        "offset": 12,
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"memory","type":"pointer"}
          ],
          "result": "void"
        }
      }
    ]
  },
  "segue_work": {"shape":"enum","words":{"threads":0,"in_update":1,"offline":2}},
  "segue_log_level": {"shape":"enum","words":{"off":0,"error":1,"warning":2,"info":3,"debug":4}},
  "segue_speakers": {"shape":"enum","words":{"stereo":0,"mono":1,"5_1":2,"7_1":3,"headphones":4}},
  "segue_event": {
    "shape": "sized",
    "size": 112,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"type","type":"segue_event_type","offset":4},
      {"name":"reason","type":"segue_reason","offset":8},
      {"name":"status","type":"segue_status","offset":12},
      {"name":"track","type":"int32_t","offset":16},
      {"name":"frame","type":"count","offset":24},
      {"name":"id","type":"string","offset":32},
      {"name":"name","type":"string","offset":36},
      {"name":"bus","type":"string","offset":40},
      {"name":"message","type":"string","offset":44},
      {"name":"voice","type":"segue_voice","offset":48},
      {"name":"music","type":"segue_music","offset":56},
      {"name":"number","type":"uint64_t","offset":64},
      {"name":"seed","type":"uint64_t","offset":72},
      {"name":"bar","type":"uint32_t","offset":80},
      {"name":"beat","type":"uint32_t","offset":84},
      {"name":"intensity","type":"float","offset":88},
      {"name":"tag","type":"uint64_t","offset":96},
      {"name":"section","type":"string","offset":104},
      {"name":"layer","type":"string","offset":108}
    ]
  },
  "segue_event_type": {"shape":"enum","words":{"play":0,"voice_end":1,"voice_late":2,"voice_virtual":3,"voice_audible":4,"music_request":5,"music_start":6,"music_end":7,"music_gap":8,"section":9,"beat":10,"deferred":11,"intensity":12,"stinger":13,"starved":14,"recovered":15,"output_lost":16,"output_back":17,"voice_starved":18,"voice_recovered":19,"marker":20,"pickup":21,"tail":22,"take":23}},
  "segue_reason": {"shape":"enum","words":{"none":0,"finished":1,"stopped":2,"stolen":3,"replaced":4,"error":5,"play":6,"same":7,"queued":8,"failed":9,"late":10,"not_ready":11,"overlap":12}},
  "segue_voice": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_music": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_feed_options": {
    "shape": "sized",
    "size": 40,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"rate","type":"uint32_t","offset":4},
      {"name":"channels","type":"uint32_t","offset":8},
      {"name":"latency","type":"double","offset":16},
      {"name":"capacity","type":"double","offset":24},
      {"name":"followDrift","type":"bool","offset":32}
    ]
  },
  "segue_feed": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_sound": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_world": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_play_options": {
    "shape": "sized",
    "size": 136,
    "defaults": "segue_default_play_options_into",
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"gain","type":"float","offset":4},
      {"name":"rate","type":"float","offset":8},
      {"name":"pan","type":"float","offset":12},
      {"name":"position","type":"segue_vec3","offset":16},
      {"name":"owner","type":"uint64_t","offset":32},
      {"name":"seed","type":"uint64_t","offset":40},
      {"name":"startFrame","type":"count","offset":48},
      {"name":"fromFrame","type":"count","offset":56},
      {"name":"on","type":"segue_boundary","offset":64},
      {"name":"flags","type":"uint32_t","offset":68,"flags":{"ui":1,"required":2,"always":4,"hasOwner":8,"hasPosition":16,"hasSeed":32}},
      {"name":"fade","type":"double","offset":72},
      {"name":"tag","type":"uint64_t","offset":80},
      {"name":"feed","type":"segue_feed","offset":88},
      {"name":"parameters","type":"segue_parameter_value","form":"array","length":"parameterCount","offset":96},
      {"name":"parameterCount","type":"size_t","form":"length","offset":100},
      {"name":"velocity","type":"segue_vec3","offset":104},
      {"name":"forward","type":"segue_vec3","offset":116},
      {"name":"minDistance","type":"float","offset":128},
      {"name":"maxDistance","type":"float","offset":132}
    ]
  },
  "segue_vec3": {
    "shape": "vector",
    "size": 12,
    "fields": [
      {"name":"x","type":"float","offset":0},
      {"name":"y","type":"float","offset":4},
      {"name":"z","type":"float","offset":8}
    ]
  },
  "segue_boundary": {"shape":"enum","words":{"now":0,"beat":1,"bar":2,"loop":3,"marker":4}},
  "segue_parameter_value": {
    "shape": "plain",
    "size": 12,
    "fields": [
      {"name":"name","type":"string","offset":0},
      {"name":"value","type":"float","offset":4},
      {"name":"label","type":"string","offset":8}
    ]
  },
  "segue_level": {
    "shape": "sized",
    "size": 32,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"lease","type":"segue_lease","offset":8},
      {"name":"music","type":"string","offset":16},
      {"name":"soft","type":"bool","offset":20},
      {"name":"fade","type":"double","offset":24}
    ]
  },
  "segue_stats": {
    "shape": "sized",
    "size": 152,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"frame","type":"count","offset":8},
      {"name":"rate","type":"uint32_t","offset":16},
      {"name":"cpu","type":"string","offset":20},
      {"name":"output","type":"segue_output_state","offset":24},
      {"name":"suspended","type":"bool","offset":28},
      {"name":"gamePaused","type":"bool","offset":29},
      {"name":"limiterLatency","type":"uint32_t","offset":32},
      {"name":"outputLatency","type":"uint32_t","offset":36},
      {"name":"lookAhead","type":"uint32_t","offset":40},
      {"name":"reportAge","type":"double","offset":48},
      {"name":"voices","type":"uint32_t","offset":56},
      {"name":"voicesAudible","type":"uint32_t","offset":60},
      {"name":"voicesVirtual","type":"uint32_t","offset":64},
      {"name":"voicesPeak","type":"uint32_t","offset":68},
      {"name":"streams","type":"uint32_t","offset":72},
      {"name":"streamsPeak","type":"uint32_t","offset":76},
      {"name":"residentBytes","type":"count","offset":80},
      {"name":"residentBytesPeak","type":"count","offset":88},
      {"name":"memoryBytes","type":"count","offset":96},
      {"name":"memoryBytesPeak","type":"count","offset":104},
      {"name":"starvedFrames","type":"count","offset":112},
      {"name":"limitedFrames","type":"count","offset":120},
      {"name":"eventsDropped","type":"count","offset":128},
      {"name":"blockSeconds","type":"double","offset":136},
      {"name":"blockSecondsPeak","type":"double","offset":144}
    ]
  },
  "segue_voice_info": {
    "shape": "sized",
    "size": 96,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"voice","type":"segue_voice","offset":8},
      {"name":"state","type":"segue_voice_state","offset":16},
      {"name":"sound","type":"string","offset":20},
      {"name":"revision","type":"uint32_t","offset":24},
      {"name":"variation","type":"string","offset":28},
      {"name":"seed","type":"uint64_t","offset":32},
      {"name":"bus","type":"string","offset":40},
      {"name":"group","type":"string","offset":44},
      {"name":"gain","type":"float","offset":48},
      {"name":"distanceGain","type":"float","offset":52},
      {"name":"busGain","type":"float","offset":56},
      {"name":"pan","type":"float","offset":60},
      {"name":"rate","type":"float","offset":64},
      {"name":"position","type":"count","offset":72},
      {"name":"seconds","type":"double","offset":80},
      {"name":"tag","type":"uint64_t","offset":88}
    ]
  },
  "segue_voice_state": {"shape":"enum","words":{"waiting":0,"audible":1,"stopping":2,"paused":3,"out_of_range":4,"bus_muted":5,"too_quiet":6,"lost_to_group":7,"lost_to_limit":8,"starved":9}},
  "segue_bus_info": {
    "shape": "sized",
    "size": 32,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"name","type":"string","offset":4},
      {"name":"parent","type":"string","offset":8},
      {"name":"volume","type":"float","offset":12},
      {"name":"gain","type":"float","offset":16},
      {"name":"peak","type":"float","offset":20},
      {"name":"rms","type":"float","offset":24},
      {"name":"paused","type":"bool","offset":28}
    ]
  },
  "segue_compressor_info": {
    "shape": "sized",
    "size": 16,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"bus","type":"string","offset":4},
      {"name":"effectIndex","type":"uint32_t","offset":8},
      {"name":"reduction","type":"float","offset":12}
    ]
  },
  "segue_stream_info": {
    "shape": "sized",
    "size": 24,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"source","type":"string","offset":4},
      {"name":"runway","type":"double","offset":8},
      {"name":"starvations","type":"uint32_t","offset":16}
    ]
  },
  "segue_resource_info": {
    "shape": "sized",
    "size": 28,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"id","type":"string","offset":4},
      {"name":"kind","type":"string","offset":8},
      {"name":"path","type":"string","offset":12},
      {"name":"stage","type":"segue_stage","offset":16},
      {"name":"revision","type":"uint32_t","offset":20},
      {"name":"leases","type":"uint32_t","offset":24}
    ]
  },
  "segue_stage": {"shape":"enum","words":{"none":0,"reading":1,"validating":2,"preparing":3,"ready":4,"failed":5}},
  "segue_line_queue_info": {
    "shape": "sized",
    "size": 24,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"voice","type":"segue_voice","offset":8},
      {"name":"waiting","type":"uint32_t","offset":16}
    ]
  },
  "segue_music_options": {
    "shape": "sized",
    "size": 32,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"force","type":"bool","offset":4},
      {"name":"fade","type":"double","offset":8},
      {"name":"fromFrame","type":"count","offset":16},
      {"name":"on","type":"segue_boundary","offset":24}
    ]
  },
  "segue_music_info": {
    "shape": "sized",
    "size": 152,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"music","type":"segue_music","offset":8},
      {"name":"id","type":"string","offset":16},
      {"name":"track","type":"int32_t","offset":20},
      {"name":"revision","type":"uint32_t","offset":24},
      {"name":"queued","type":"string","offset":28},
      {"name":"parked","type":"string","offset":32},
      {"name":"forced","type":"bool","offset":36},
      {"name":"paused","type":"bool","offset":37},
      {"name":"started","type":"bool","offset":38},
      {"name":"starved","type":"bool","offset":39},
      {"name":"position","type":"count","offset":40},
      {"name":"state","type":"string","offset":48},
      {"name":"section","type":"string","offset":52},
      {"name":"intensity","type":"float","offset":56},
      {"name":"bar","type":"uint32_t","offset":60},
      {"name":"beat","type":"uint32_t","offset":64},
      {"name":"fraction","type":"double","offset":72},
      {"name":"beatIndex","type":"count","offset":80},
      {"name":"sequence","type":"count","offset":88},
      {"name":"nextSection","type":"string","offset":96},
      {"name":"nextOn","type":"segue_boundary","offset":100},
      {"name":"nextBar","type":"uint32_t","offset":104},
      {"name":"nextBeat","type":"uint32_t","offset":108},
      {"name":"nextFrame","type":"count","offset":112},
      {"name":"nextVia","type":"string","offset":120},
      {"name":"tempo","type":"double","offset":128},
      {"name":"beatsInBar","type":"uint32_t","offset":136},
      {"name":"pass","type":"uint64_t","offset":144}
    ]
  },
  "segue_scope": {
    "shape": "plain",
    "size": 24,
    "fields": [
      {"name":"voice","type":"segue_voice","offset":0},
      {"name":"owner","type":"uint64_t","offset":8},
      {"name":"hasOwner","type":"bool","offset":16}
    ]
  },
  "segue_parameter": {
    "shape": "handle",
    "size": 8,
    "fields": [
      {"name":"id","type":"uint64_t","offset":0}
    ]
  },
  "segue_parameter_info": {
    "shape": "sized",
    "size": 48,
    "fields": [
      {"name":"size","type":"size_t","offset":0},
      {"name":"name","type":"string","offset":4},
      {"name":"value","type":"float","offset":8},
      {"name":"label","type":"string","offset":12},
      {"name":"isOwn","type":"bool","offset":16},
      {"name":"min","type":"float","offset":20},
      {"name":"max","type":"float","offset":24},
      {"name":"defaultValue","type":"float","offset":28},
      {"name":"glide","type":"double","offset":32},
      {"name":"labels","type":"string","form":"array","length":"labelCount","offset":40},
      {"name":"labelCount","type":"size_t","form":"length","offset":44}
    ]
  }
};

/** @type {Record<string, Call>} */
export const CALLS = {
  "segue_probe_audio": {
    "inputs": ["path"],
    "parameters": [
      {"name":"files","type":"segue_files","form":"reference"},
      {"name":"path","type":"string"},
      {"name":"info","type":"segue_audio_info","form":"reference","out":true},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_analyse_audio": {
    "inputs": ["path","each"],
    "parameters": [
      {"name":"files","type":"segue_files","form":"reference"},
      {"name":"path","type":"string"},
      {
        "name": "each",
        "type": "segue_samples_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"info","type":"segue_audio_info","form":"reference"},
            {"name":"samples","type":"float","form":"array","length":"frames","channels":["info","channels"]},
            {"name":"frames","type":"size_t","form":"length"}
          ],
          "result": "bool"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"info","type":"segue_audio_info","form":"reference","out":true},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_list_cue_points": {
    "inputs": ["path","each"],
    "parameters": [
      {"name":"files","type":"segue_files","form":"reference"},
      {"name":"path","type":"string"},
      {
        "name": "each",
        "type": "segue_cue_point_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"id","type":"uint32_t"},
            {"name":"frame","type":"count"},
            {"name":"label","type":"string"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_status_name": {
    "inputs": ["status"],
    "parameters": [
      {"name":"status","type":"segue_status"}
    ],
    "result": "string"
  },
  "segue_version": {"inputs":[],"parameters":[],"result":"string"},
  "segue_set_volume": {
    "inputs": ["bus","volume"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"bus","type":"string"},
      {"name":"volume","type":"float"}
    ],
    "result": "segue_status"
  },
  "segue_begin_duck": {
    "inputs": ["bus","gain","fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"bus","type":"string"},
      {"name":"gain","type":"float"},
      {"name":"fade","type":"double"},
      {"name":"duck","type":"segue_duck","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_end_duck": {
    "inputs": ["duck","fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"duck","type":"segue_duck"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_pause_bus": {
    "inputs": ["bus"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"bus","type":"string"}
    ],
    "result": "segue_status"
  },
  "segue_resume_bus": {
    "inputs": ["bus"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"bus","type":"string"}
    ],
    "result": "segue_status"
  },
  "segue_get_spectrum": {
    "inputs": ["bus","count"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"bus","type":"string"},
      {"name":"levels","type":"float","form":"array","out":true,"length":"count"},
      {"name":"count","type":"size_t","form":"length"}
    ],
    "result": "segue_status"
  },
  "segue_load_clip": {
    "inputs": ["id","clip"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"id","type":"string"},
      {"name":"clip","type":"segue_clip","form":"reference"},
      {"name":"lease","type":"segue_lease","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_get_sound_length": {
    "inputs": ["id"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"id","type":"string"},
      {"name":"length","type":"segue_sound_length","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_validate": {
    "inputs": ["validation"],
    "parameters": [
      {"name":"validation","type":"segue_validation","form":"reference"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_check_document": {
    "inputs": ["document","report"],
    "parameters": [
      {"name":"document","type":"segue_document","form":"reference"},
      {
        "name": "report",
        "type": "segue_diagnostic_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"diagnostic","type":"segue_diagnostic","form":"reference"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_format_document": {
    "inputs": ["document"],
    "parameters": [
      {"name":"document","type":"segue_document","form":"reference"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_list_references": {
    "inputs": ["document","each"],
    "parameters": [
      {"name":"document","type":"segue_document","form":"reference"},
      {
        "name": "each",
        "type": "segue_reference_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"id","type":"string"},
            {"name":"field","type":"string"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_list_names": {
    "inputs": ["document","kind","each"],
    "parameters": [
      {"name":"document","type":"segue_document","form":"reference"},
      {"name":"kind","type":"string"},
      {
        "name": "each",
        "type": "segue_reference_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"id","type":"string"},
            {"name":"field","type":"string"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_write_schema": {
    "inputs": ["kind"],
    "parameters": [
      {"name":"kind","type":"string"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_fill_defaults": {
    "inputs": ["document","profile"],
    "parameters": [
      {"name":"document","type":"segue_document","form":"reference"},
      {"name":"profile","type":"segue_document","form":"reference"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_default_config_into": {
    "inputs": [],
    "parameters": [
      {"name":"config","type":"segue_config","form":"reference","out":true}
    ],
    "result": "void"
  },
  "segue_open": {
    "inputs": ["config"],
    "parameters": [
      {"name":"config","type":"segue_config","form":"reference"},
      {"name":"engine","type":"segue_engine","form":"reference","out":true},
      {"name":"error","type":"segue_error","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_update": {
    "inputs": ["tick"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"tick","type":"uint64_t"}
    ],
    "result": "segue_status"
  },
  "segue_hold_until": {
    "inputs": ["frame"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"frame","type":"count"}
    ],
    "result": "segue_status"
  },
  "segue_last_error": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "string"
  },
  "segue_close": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "void"
  },
  "segue_poll_event": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"event","type":"segue_event","form":"reference","out":true}
    ],
    "result": "bool"
  },
  "segue_describe_event": {
    "inputs": ["event"],
    "parameters": [
      {"name":"event","type":"segue_event","form":"reference"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"}
    ],
    "result": "void"
  },
  "segue_open_feed": {
    "inputs": ["options"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"options","type":"segue_feed_options","form":"reference"},
      {"name":"feed","type":"segue_feed","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_write_feed": {
    "inputs": ["feed","samples"],
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"feed","type":"segue_feed"},
      {"name":"samples","type":"float","form":"array","length":"count"},
      {"name":"count","type":"size_t","form":"length"}
    ],
    "result": "segue_status"
  },
  "segue_get_feed_queue": {
    "inputs": ["feed"],
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"feed","type":"segue_feed"},
      {"name":"seconds","type":"double","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_close_feed": {
    "inputs": ["feed"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"feed","type":"segue_feed"}
    ],
    "result": "segue_status"
  },
  "segue_find_sound": {
    "inputs": ["id"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"id","type":"string"},
      {"name":"sound","type":"segue_sound","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_current_world": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "segue_world"
  },
  "segue_post": {
    "inputs": ["world","number","sound","options"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"world","type":"segue_world"},
      {"name":"number","type":"uint64_t"},
      {"name":"sound","type":"segue_sound"},
      {"name":"options","type":"segue_play_options","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_move_owner": {
    "inputs": ["owner","position"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"owner","type":"uint64_t"},
      {"name":"position","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_destroy_owner": {
    "inputs": ["owner"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"owner","type":"uint64_t"}
    ],
    "result": "segue_status"
  },
  "segue_enter_level": {
    "inputs": ["level"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"level","type":"segue_level","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_pause_game": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "segue_status"
  },
  "segue_step_game": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "segue_status"
  },
  "segue_resume_game": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "segue_status"
  },
  "segue_restart_game": {
    "inputs": ["musicToo"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"musicToo","type":"bool"}
    ],
    "result": "segue_status"
  },
  "segue_get_stats": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"stats","type":"segue_stats","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_count_refusals": {
    "inputs": ["cause"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"cause","type":"segue_status"}
    ],
    "result": "count"
  },
  "segue_get_voice_info": {
    "inputs": ["voice"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"info","type":"segue_voice_info","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_inspect_voice": {
    "inputs": ["index"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"size_t"},
      {"name":"info","type":"segue_voice_info","form":"reference","out":true}
    ],
    "result": "bool"
  },
  "segue_inspect_bus": {
    "inputs": ["index"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"size_t"},
      {"name":"info","type":"segue_bus_info","form":"reference","out":true}
    ],
    "result": "bool"
  },
  "segue_inspect_compressor": {
    "inputs": ["index"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"size_t"},
      {"name":"info","type":"segue_compressor_info","form":"reference","out":true}
    ],
    "result": "bool"
  },
  "segue_inspect_stream": {
    "inputs": ["index"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"size_t"},
      {"name":"info","type":"segue_stream_info","form":"reference","out":true}
    ],
    "result": "bool"
  },
  "segue_inspect_resource": {
    "inputs": ["index"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"size_t"},
      {"name":"info","type":"segue_resource_info","form":"reference","out":true}
    ],
    "result": "bool"
  },
  "segue_get_resource_info": {
    "inputs": ["id"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"id","type":"string"},
      {"name":"info","type":"segue_resource_info","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_describe_engine": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"}
    ],
    "result": "segue_status"
  },
  "segue_queue_line": {
    "inputs": ["queue","id","options"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"queue","type":"string"},
      {"name":"id","type":"string"},
      {"name":"options","type":"segue_play_options","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_skip_line": {
    "inputs": ["queue","fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"queue","type":"string"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_clear_line_queue": {
    "inputs": ["queue"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"queue","type":"string"}
    ],
    "result": "segue_status"
  },
  "segue_get_line_queue_info": {
    "inputs": ["queue"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"queue","type":"string"},
      {"name":"info","type":"segue_line_queue_info","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_load_all": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "segue_status"
  },
  "segue_load": {
    "inputs": ["ids"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"ids","type":"string","form":"array","length":"count"},
      {"name":"count","type":"size_t","form":"length"},
      {"name":"lease","type":"segue_lease","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_reload": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"lease","type":"segue_lease","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_poll_lease": {
    "inputs": ["lease"],
    "answers": ["ok","not_ready"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"lease","type":"segue_lease"},
      {"name":"stage","type":"segue_stage","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_wait_lease": {
    "inputs": ["lease"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"lease","type":"segue_lease"}
    ],
    "result": "segue_status"
  },
  "segue_release_lease": {
    "inputs": ["lease"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"lease","type":"segue_lease"}
    ],
    "result": "segue_status"
  },
  "segue_set_log_level": {
    "inputs": ["channel","level"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"channel","type":"string"},
      {"name":"level","type":"segue_log_level"}
    ],
    "result": "segue_status"
  },
  "segue_request_music": {
    "inputs": ["id","options"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"id","type":"string"},
      {"name":"options","type":"segue_music_options","form":"reference"},
      {"name":"music","type":"segue_music","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_use_track_table": {
    "inputs": ["id","layout"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"id","type":"string"},
      {"name":"layout","type":"string"},
      {"name":"files","type":"segue_files","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_request_track": {
    "inputs": ["number","options"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"number","type":"uint32_t"},
      {"name":"options","type":"segue_music_options","form":"reference"},
      {"name":"music","type":"segue_music","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_stop_music": {
    "inputs": ["fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_stop_music_on": {
    "inputs": ["on","fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"on","type":"segue_boundary"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_pause_music": {
    "inputs": ["fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_resume_music": {
    "inputs": ["fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_set_music_state": {
    "inputs": ["state","music"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"music","type":"segue_music"},
      {"name":"state","type":"string"}
    ],
    "result": "segue_status"
  },
  "segue_set_music_intensity": {
    "inputs": ["intensity","music"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"music","type":"segue_music"},
      {"name":"intensity","type":"float"}
    ],
    "result": "segue_status"
  },
  "segue_play_music_stinger": {
    "inputs": ["stinger","music"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"music","type":"segue_music"},
      {"name":"stinger","type":"string"}
    ],
    "result": "segue_status"
  },
  "segue_mute_music_layer": {
    "inputs": ["section","layer","muted","music"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"music","type":"segue_music"},
      {"name":"section","type":"string"},
      {"name":"layer","type":"string"},
      {"name":"muted","type":"bool"}
    ],
    "result": "segue_status"
  },
  "segue_get_music_info": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"info","type":"segue_music_info","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_speakers_name": {
    "inputs": ["speakers"],
    "parameters": [
      {"name":"speakers","type":"segue_speakers"}
    ],
    "result": "string"
  },
  "segue_count_channels": {
    "inputs": [],
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "uint32_t"
  },
  "segue_set_speakers": {
    "inputs": ["speakers"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"speakers","type":"segue_speakers"}
    ],
    "result": "segue_status"
  },
  "segue_suspend": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "segue_status"
  },
  "segue_wake": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"}
    ],
    "result": "segue_status"
  },
  "segue_set_parameter": {
    "inputs": ["name","value","scope"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"name","type":"string"},
      {"name":"value","type":"float"},
      {"name":"scope","type":"segue_scope","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_set_parameter_label": {
    "inputs": ["name","label","scope"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"name","type":"string"},
      {"name":"label","type":"string"},
      {"name":"scope","type":"segue_scope","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_set_parameter_by_handle": {
    "inputs": ["parameter","value","scope"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"parameter","type":"segue_parameter"},
      {"name":"value","type":"float"},
      {"name":"scope","type":"segue_scope","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_clear_parameter": {
    "inputs": ["name","scope"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"name","type":"string"},
      {"name":"scope","type":"segue_scope","form":"reference"}
    ],
    "result": "segue_status"
  },
  "segue_find_parameter": {
    "inputs": ["name"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"name","type":"string"},
      {"name":"parameter","type":"segue_parameter","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_find_label": {
    "inputs": ["name","label"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"name","type":"string"},
      {"name":"label","type":"string"},
      {"name":"value","type":"float","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_get_parameter_info": {
    "inputs": ["name","scope"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"name","type":"string"},
      {"name":"scope","type":"segue_scope","form":"reference"},
      {"name":"info","type":"segue_parameter_info","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_inspect_parameter": {
    "inputs": ["index"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"size_t"},
      {"name":"info","type":"segue_parameter_info","form":"reference","out":true}
    ],
    "result": "bool"
  },
  "segue_save_recording": {
    "inputs": [],
    "answers": ["ok","changed"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"}
    ],
    "result": "segue_status"
  },
  "segue_save_music": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"}
    ],
    "result": "segue_status"
  },
  "segue_restore_music": {
    "inputs": ["text"],
    "answers": ["ok","changed"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"text","type":"string","length":"length"},
      {"name":"length","type":"size_t","form":"length"}
    ],
    "result": "segue_status"
  },
  "segue_restore_music_exactly": {
    "inputs": ["text"],
    "answers": ["ok","changed"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"text","type":"string","length":"length"},
      {"name":"length","type":"size_t","form":"length"}
    ],
    "result": "segue_status"
  },
  "segue_save_volumes": {
    "inputs": [],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {
        "name": "write",
        "type": "segue_text_fn",
        "form": "callback",
        "signature": {
          "parameters": [
            {"name":"user","type":"pointer","form":"user"},
            {"name":"text","type":"string","length":"length"},
            {"name":"length","type":"size_t","form":"length"}
          ],
          "result": "void"
        }
      },
      {"name":"user","type":"pointer","form":"user"}
    ],
    "result": "segue_status"
  },
  "segue_restore_volumes": {
    "inputs": ["text"],
    "answers": ["ok","changed"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"text","type":"string","length":"length"},
      {"name":"length","type":"size_t","form":"length"}
    ],
    "result": "segue_status"
  },
  "segue_default_play_options_into": {
    "inputs": [],
    "parameters": [
      {"name":"options","type":"segue_play_options","form":"reference","out":true}
    ],
    "result": "void"
  },
  "segue_play": {
    "inputs": ["id","options"],
    "refusals": ["cooldown","active","paused","voices_full","group_full","queue_full"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"id","type":"string"},
      {"name":"options","type":"segue_play_options","form":"reference"},
      {"name":"voice","type":"segue_voice","form":"reference","out":true}
    ],
    "result": "segue_status"
  },
  "segue_set_voice_gain": {
    "inputs": ["voice","gain"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"gain","type":"float"}
    ],
    "result": "segue_status"
  },
  "segue_fade_voice_gain": {
    "inputs": ["voice","gain","fade"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"gain","type":"float"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_set_voice_rate": {
    "inputs": ["voice","rate"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"rate","type":"float"}
    ],
    "result": "segue_status"
  },
  "segue_set_voice_pan": {
    "inputs": ["voice","pan"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"pan","type":"float"}
    ],
    "result": "segue_status"
  },
  "segue_set_voice_position": {
    "inputs": ["voice","position"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"position","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_pause_voice": {
    "inputs": ["voice","fade"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_resume_voice": {
    "inputs": ["voice","fade"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_seek_voice": {
    "inputs": ["voice","frame"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"frame","type":"count"}
    ],
    "result": "segue_status"
  },
  "segue_release_voice": {
    "inputs": ["voice"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"}
    ],
    "result": "segue_status"
  },
  "segue_stop_voice": {
    "inputs": ["voice","fade"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_stop_all_voices": {
    "inputs": ["fade"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"fade","type":"double"}
    ],
    "result": "segue_status"
  },
  "segue_set_listener": {
    "inputs": ["position","forward","up"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"position","type":"segue_vec3"},
      {"name":"forward","type":"segue_vec3"},
      {"name":"up","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_set_listener_by_index": {
    "inputs": ["index","position","forward","up"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"uint32_t"},
      {"name":"position","type":"segue_vec3"},
      {"name":"forward","type":"segue_vec3"},
      {"name":"up","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_set_listener_velocity": {
    "inputs": ["index","velocity"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"uint32_t"},
      {"name":"velocity","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_remove_listener": {
    "inputs": ["index"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"index","type":"uint32_t"}
    ],
    "result": "segue_status"
  },
  "segue_set_voice_velocity": {
    "inputs": ["voice","velocity"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"velocity","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_set_voice_forward": {
    "inputs": ["voice","forward"],
    "refusals": ["stale"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"voice","type":"segue_voice"},
      {"name":"forward","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_set_owner_velocity": {
    "inputs": ["owner","velocity"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"owner","type":"uint64_t"},
      {"name":"velocity","type":"segue_vec3"}
    ],
    "result": "segue_status"
  },
  "segue_set_owner_forward": {
    "inputs": ["owner","forward"],
    "leavesMessage": true,
    "parameters": [
      {"name":"engine","type":"segue_engine"},
      {"name":"owner","type":"uint64_t"},
      {"name":"forward","type":"segue_vec3"}
    ],
    "result": "segue_status"
  }
};
