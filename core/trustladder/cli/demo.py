from trustladder.cli import options, terminal
from trustladder.messages import DEFAULT_LANGUAGE, LANGUAGES, say


def demo(
    port: options.Port = options.DEFAULT_PORT,
    no_browser: options.NoBrowser = False,
    lang: options.DashboardLanguage = None,
    db: options.Database = None,
) -> None:
    """Verify the sample project, with no network, and open the dashboard."""
    from trustladder import sample, services
    from trustladder.cli.summary import summary
    from trustladder.settings import database
    from trustladder.store import Store
    from trustladder.ui.launch import launch

    language = lang or DEFAULT_LANGUAGE
    labels = {code: say("ui.welcome.sample_label", code) for code in LANGUAGES}
    with Store(db) as store:
        studies = filter(None, (services.find_study(store, label) for label in labels.values()))
        run_id = next((study.current for study in studies), None)
        if run_id is None:
            with terminal.progress(language) as advance:
                run = sample.verify_sample(advance)
            run_id = services.save_run(store, run, label=labels[language], offline=True)
        else:
            terminal.note(say("cli.demo.again", language, run=run_id))
        terminal.result(summary(services.load_run(store, run_id), services.run_info(store, run_id), language))
    launch(database(db), port=port, open_browser=not no_browser, language=lang, run_id=run_id)
