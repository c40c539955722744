/* Opening, leaving and quitting, and the question that unsaved work raises on the way. */
#include "model/live.h"
#include "model/parts.h"

static void leave_folder(ed_model *model) {
    ed_catch_up(model);
    ed_stop_game(model);
    ed_live_close(model);
    ed_audition_close(model);
    ed_answer_import(model, ED_NO_QUESTION, ED_DECLINE);
    ed_stop_watching(model);
    ed_jobs_drop_all(model->jobs);
    model->listing = model->saving = model->check = model->survey = model->task = NULL;
    model->spread = model->decoding = model->comparison = model->export_search = NULL;
    ed_close_catalog(model);
    ed_hand_over_imported(model);
}

void ed_abandon_intent(ed_model *model) {
    g_free(model->intent.text);
    model->intent = (ed_intent){0};
}

/* Stops whatever must be quiet before the intent is carried out. */
static void clear_the_way(ed_model *model) {
    model->intent.cleared = true;
    if (model->intent.type == ED_RUN_GAME) {
        ed_catch_up(model);
        ed_audition_close(model);
    } else if (model->intent.type != ED_PACKAGE) {
        leave_folder(model);
    }
}

static void carry_out(ed_model *model) {
    ed_action_type type = model->intent.type;
    g_autofree char *text = g_steal_pointer(&model->intent.text);
    ed_abandon_intent(model);
    if (type == ED_QUIT) {
        model->ended = true;
        ed_announce(model, ED_CHANGED_SESSION);
    } else if (type == ED_RUN_GAME) {
        ed_run_game(model);
    } else if (type == ED_PACKAGE) {
        ed_package(model, text);
    } else {
        ed_open_catalog(model, text, type == ED_CREATE_FOLDER);
    }
}

void ed_continue_intent(ed_model *model) {
    if (model->intent.type == ED_NOTHING || model->question != ED_NO_QUESTION || model->saving || model->spread ||
        model->reshaping || model->history.waiting.length > 0) {
        return;
    }
    if (!model->intent.cleared && ed_model_count_dirty(model) > 0) {
        ed_ask(model, ED_ASK_UNSAVED, NULL);
        return;
    }
    if (!model->intent.cleared) {
        clear_the_way(model);
    }
    if (model->audition.closing == 0 && (model->intent.type != ED_QUIT || ed_jobs_count(model->jobs) == 0)) {
        carry_out(model);
    }
}

static void intend(ed_model *model, ed_action_type type, const char *text) {
    if (model->ended || (model->intent.type == ED_QUIT && model->intent.cleared)) {
        return;
    }
    ed_abandon_intent(model);
    model->intent = (ed_intent){.type = type, .text = g_strdup(text)};
    ed_ask(model, ED_NO_QUESTION, NULL);
    ed_continue_intent(model);
}

static void discard_drafts(ed_model *model) {
    for (guint i = 0; i < model->documents->len; i++) {
        ed_document *document = model->documents->pdata[i];
        if (ed_document_is_dirty(document)) {
            ed_discard(model, document);
            ed_read(model, document);
        }
    }
    model->survey_due = true;
    ed_content_changed(model);
}

static void answer(ed_model *model, ed_answer given) {
    ed_question question = model->question;
    if (question == ED_ASK_REPLACE || question == ED_ASK_SKIP || question == ED_ASK_FORCE) {
        ed_answer_import(model, question, given);
    } else if (given == ED_DECLINE) {
        ed_abandon_intent(model);
    } else if (question == ED_ASK_UNSAVED && given == ED_ACCEPT) {
        ed_save(model);
    } else if (question == ED_ASK_UNSAVED && given == ED_DISCARD) {
        discard_drafts(model);
    } else if (given == ED_RUN_UNSAVED && model->intent.type == ED_RUN_GAME) {
        clear_the_way(model);
    }
    ed_ask(model, ED_NO_QUESTION, NULL);
    ed_continue_intent(model);
}

static void act_in_folder(ed_model *model, const ed_action *action) {
    switch (action->type) {
    case ED_SAVE:
        ed_save(model);
        break;
    case ED_OVERWRITE:
        ed_overwrite(model, model->current);
        break;
    case ED_DROP_DRAFT:
        ed_drop_draft(model, model->current);
        break;
    case ED_REVERT:
        ed_revert_selection(model);
        break;
    case ED_SET_GAME:
        ed_set_game_command(model, action->text);
        break;
    case ED_RUN_GAME:
        intend(model, ED_RUN_GAME, NULL);
        break;
    case ED_STOP_GAME:
        ed_stop_game(model);
        break;
    case ED_PACKAGE:
        model->encoding = action->package.encoding;
        intend(model, ED_PACKAGE, action->package.out);
        break;
    default:
        break;
    }
}

void ed_session_act(ed_model *model, const ed_action *action) {
    if (action->type == ED_OPEN_FOLDER || action->type == ED_CREATE_FOLDER) {
        g_autofree char *folder = g_canonicalize_filename(action->text, NULL);
        intend(model, action->type, folder);
    } else if (action->type == ED_QUIT) {
        intend(model, ED_QUIT, NULL);
    } else if (action->type == ED_ANSWER) {
        answer(model, action->answer);
    } else if (model->folder) {
        act_in_folder(model, action);
    }
}
