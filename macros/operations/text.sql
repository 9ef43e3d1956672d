{#- What identity_explain found, as lines of text. -#}

{#-
    The words for each outcome that refuses a link, and for each piece of evidence. The report shows these too.
    {end} is the link's cause_alias_id or, with none, its weaker end.
-#}
{% macro _link_words() %}
    {% do return({
        'refusals': {
            'different_accounts': 'it would fuse two accounts',
            'different_people': 'an override says that the people are different',
            'no_evidence': 'nothing shows that the people on {end} are one',
            'shared_alias': 'others may use {end}, so the name may not be its person\'s',
            'crowded': '{end} is crowded, and may use only its first link',
            'too_common': '{end} is too common',
            'echo': '{end} only repeats a cookie or an email',
            'unlinked': 'an override unlinks them',
        },
        'evidence': {
            'like_mailboxes': 'the mailboxes are alike',
            'one_name': 'the mailboxes spell one name',
            'hand_over': 'one address took over from the other',
            'first_names': 'the first names agree',
            'only_two': 'it has just these two, and at most one has an email',
        },
    }) %}
{% endmacro %}


{#- A line end or a terminal's escape code in a value is shown, not obeyed. -#}
{% macro _printable(text) %}
    {% do return(text if text.isprintable() else identity_resolution._shown(text)) %}
{% endmacro %}


{% macro _alias_label(row, prefix='') %}
    {% set type = row[prefix ~ 'alias_type'] %}
    {% do return((type ~ ':' if type else '') ~ identity_resolution._printable(row[prefix ~ 'alias'])) %}
{% endmacro %}


{% macro _counted(count, noun) %}
    {% do return(count ~ ' ' ~ noun ~ ('' if count == 1 else 's')) %}
{% endmacro %}


{% macro _seen_span(row) %}
    {% set times = [row.first_seen_at, row.last_seen_at] | select | unique | join(' to ') %}
    {% do return(times or 'time unknown') %}
{% endmacro %}


{% macro _subject_line(subject) %}
    {% if subject.state == 'erased' %}
        {% do return('That alias was erased.') %}
    {% endif %}
    {% set label = identity_resolution._alias_label(subject) %}
    {% if subject.state == 'unseen' %}
        {% do return(label ~ ' was in no source at the last build.' ~ (' It would be rejected as ' ~ subject.reason ~ '.' if subject.reason else '')) %}
    {% elif subject.state == 'rejected' %}
        {% do return('%s was rejected as %s, so it joins nobody. It is on %s of %s, %s.' | format(
            label, subject.reason, identity_resolution._counted(subject.row_count, 'row'),
            identity_resolution._printable(subject.sources), identity_resolution._seen_span(subject),
        )) %}
    {% endif %}
    {% do return('%s %s the %s person %s (merged_id %s).' | format(
        label, 'is shared, so its windows decide whose events it has. It is listed under' if subject.is_shared else 'belongs to',
        'identified' if subject.is_identified else 'anonymous', identity_resolution._alias_label(subject, 'canonical_'), subject.merged_id,
    )) %}
{% endmacro %}


{% macro _link_line(link) %}
    {% set ends = [identity_resolution._alias_label(link), identity_resolution._alias_label(link, 'other_')] %}
    {% set words = identity_resolution._link_words() %}
    {% set end = ends[0 if link.cause_alias_id == link.alias_id else 1] %}
    {% set why_not = words.refusals.get(link.outcome, '') | replace('{end}', end) %}
    {% if why_not and link.holder_alias and link.outcome != 'unlinked' %}
        {% set why_not = '%s; %s is listed under %s' | format(why_not, end, identity_resolution._alias_label(link, 'holder_')) %}
    {% endif %}
    {% set origins = ['an override'] if link.is_override else [] %}
    {% set evidence = words.evidence.get(link.evidence, link.evidence) %}
    {% if link.row_count %}
        {% do origins.append('%s of %s, %s' | format(
            identity_resolution._counted(link.row_count, 'row'), identity_resolution._printable(link.sources), identity_resolution._seen_span(link),
        )) %}
    {% endif %}
    {% do origins.append('a match in %s, with a score of %s' | format(identity_resolution._printable(link.sources), link.score)) if link.score is not none %}
    {% do origins.append('evidence: ' ~ evidence) if evidence %}
    {% do return((ends | reverse if link.is_reversed else ends) | join(' -- ') ~ '  (' ~ origins | join('; ') ~ ')' ~ (': ' ~ why_not if why_not else '')) %}
{% endmacro %}


{% macro _alias_line(row) %}
    {% do return('%s  (%s)%s' | format(identity_resolution._alias_label(row), identity_resolution._seen_span(row), ', shared' if row.is_shared else '')) %}
{% endmacro %}


{% macro _window_line(row) %}
    {% do return('%s  after %s until %s  %s' | format(
        identity_resolution._alias_label(row), row.from_timestamp, row.to_timestamp, identity_resolution._alias_label(row, 'canonical_'),
    )) %}
{% endmacro %}


{% macro _rejection_line(row) %}
    {% do return('%s  (%s): %s' | format(identity_resolution._alias_label(row), identity_resolution._counted(row.row_count, 'row'), row.reason)) %}
{% endmacro %}


{% macro _section(title, rows, total, line) %}
    {% set lines = ['', '%s (%s)' | format(title, total)] if rows else [] %}
    {% for row in rows %}
        {% do lines.append('  ' ~ line(row)) %}
    {% endfor %}
    {% do return(lines + (['  ... and %s more. Raise limit to see them.' | format(total - rows | length)] if total > rows | length else [])) %}
{% endmacro %}


{% macro _explanation_lines(found) %}
    {% set lines = [identity_resolution._subject_line(found.subject)] %}
    {% do lines.extend(identity_resolution._section('Aliases', found.aliases.rows, found.aliases.total, identity_resolution._alias_line)) %}
    {% for title, outcomes in [
        ('Links used', ['used']),
        ('Links that agree', ['redundant']),
        ('Links refused', identity_resolution._link_words().refusals | list),
    ] %}
        {% set links = found.links.rows | selectattr('outcome', 'in', outcomes) | list %}
        {% set total = links | unique(attribute='outcome') | sum(attribute='group_total') %}
        {% do lines.extend(identity_resolution._section(title, links, total, identity_resolution._link_line)) %}
    {% endfor %}
    {% do return(
        lines
        + identity_resolution._section('Values rejected on the same rows', found.rejected.rows, found.rejected.total, identity_resolution._rejection_line)
        + identity_resolution._section('Windows on shared aliases, in UTC', found.windows.rows, found.windows.total, identity_resolution._window_line)
    ) %}
{% endmacro %}


{% macro _comparison_lines(found) %}
    {% set lines = [identity_resolution._subject_line(found.subject), identity_resolution._subject_line(found.other), ''] %}
    {% set links = found.links %}
    {% if not found.is_one_person %}
        {% do lines.append('They are apart. ' ~ (
            'None of these links could join them.' if links.total else 'No link joins them, directly or through one other alias.'
        )) %}
        {% if found.has_two_accounts %}
            {% do lines.append('Each has an account, and only a link between the two accounts themselves can merge them.') %}
        {% endif %}
        {% do return(lines + identity_resolution._section('Nearest links', links.rows, links.total, identity_resolution._link_line)) %}
    {% endif %}

    {% do return(lines + (identity_resolution._joining_lines(found) if links.total else ['They are the same alias.'])) %}
{% endmacro %}


{% macro _joining_lines(found) %}
    {% set links = found.links %}
    {% set lines = ['They are one person, joined by %s:' | format(identity_resolution._counted(links.total, 'link'))] %}
    {% for link in links.rows %}
        {% do lines.append('  %s. %s' | format(link.step, identity_resolution._link_line(link) if link.alias_id else 'a link of an erased alias')) %}
        {% set skipped = (links.total + 1 if loop.last else loop.nextitem.step) - link.step - 1 %}
        {% if skipped %}
            {% do lines.append('  ... %s more. Raise limit to see them.' | format(skipped)) %}
        {% endif %}
    {% endfor %}
    {% do lines.append('No row to part them was found: each link has an erased end, or there are more than search_limit.') if not found.cut %}
    {% for link in found.cut if link.is_override %}
        {% do lines.append('To part them, remove the override that joins %s and %s.' | format(
            identity_resolution._alias_label(link), identity_resolution._alias_label(link, 'other_'),
        )) %}
    {% endfor %}
    {#- Once its override is gone, a link that the sources give needs an unlink too. -#}
    {% for link in found.cut if link.row_count or not link.is_override %}
        {% do lines.append('To part them, add to the overrides:') if loop.first %}
        {% do lines.append('  ' ~ identity_resolution._printable(
            identity_resolution._override_line(
                ['unlink', link.alias_type, link.alias, link.other_alias_type, link.other_alias] + (['', '', link.tenant] if link.get('tenant') else []),
                identity_resolution._overrides_file().delimiter,
            )
        )) %}
    {% endfor %}
    {% do return(lines) %}
{% endmacro %}
