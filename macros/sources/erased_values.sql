{#- How erased values leave int_identity__day_values. One has `erased_by`, and in `stand_in` its _written_name. -#}

{% macro _value_columns() %}
    {% do return(identity_resolution._tenant_column() + [
        'source_name', 'load_day', 'event_date', 'set_key', 'set_check', 'can_link', 'given_type', 'slot_role', 'is_echo', 'is_first', 'is_only',
        identity_resolution._raw_column(), 'region', 'strength', 'alias', 'spelling', 'respelled_id', 'status', 'is_usable', 'respelled_key', 'node_key', 'erased_by', 'stand_in',
        'is_lone', 'visitor_id', 'visitor_since', 'row_count', 'first_seen_at', 'last_seen_at', 'unsettled_day', 'day_key', 'listed_at', 'fingerprint',
    ]) %}
{% endmacro %}


{#-
    Rows of whole sets, with `blanked_by`: the erasure that takes a value's text. That is its own or, for a rejected
    value or an echo, that of one beside it. All the windows have one order, so that the rows are sorted once.
-#}
{% macro _with_blanked_by(rows, settings) -%}
    {%- set is_email = identity_resolution._is_email('strength', settings) -%}
    {%- set stays = 'is_usable and not is_echo and erased_by is null' -%}
    {%- set in_order = 'over (partition by set_key order by lower(alias), case when ' ~ stays ~ ' then 0 else 1 end rows between unbounded preceding and %s)' -%}
    {%- set of_set = in_order | format('unbounded following') -%}
    select
        *,
        coalesce(erased_by, case
            when status <> 'allowed' then min(erased_by) {{ of_set }}
            {#- An echo of a value that stays has nothing to hide. #}
            when is_echo and not coalesce(max(case when {{ stays }} then lower(alias) end) {{ in_order | format('current row') }} = lower(alias), false) then coalesce(
                case when alias like '%@%' or {{ identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'is_hashed', [true])) }}
                    then min(case when {{ is_email }} then erased_by end) {{ of_set }} end,
                case when alias not like '%@%' then min(case when strength >= {{ settings.device_strength }} then erased_by end) {{ of_set }} end
            )
        end) as blanked_by
    from {{ rows }}
{%- endmacro %}


{#- The `columns` of stored rows that have blanked_by, less the texts that it takes. -#}
{% macro _without_erased_text(rows, columns, settings) -%}
    {%- set node_id = 'coalesce(respelled_id, ' ~ identity_resolution._alias_id(identity_resolution._type_name('strength', settings), 'alias') ~ ')' -%}
    {%- set if_not_erased = 'case when blanked_by is null then %s end' -%}
    {%- set blanked = {
        identity_resolution._raw_column(): if_not_erased | format(identity_resolution._raw_column()),
        'alias': "case when blanked_by is null or alias like 'erased:%' then alias when erased_by is not null then " ~ identity_resolution._stand_in(node_id) ~ ' end',
        'spelling': if_not_erased | format('spelling'),
        'respelled_id': if_not_erased | format('respelled_id'),
        'status': "case when is_usable and blanked_by is not null and erased_by is null then 'blocked' else status end",
        'is_usable': 'is_usable and (blanked_by is null or erased_by is not null)',
        'visitor_id': if_not_erased | format('visitor_id'),
        'visitor_since': if_not_erased | format('visitor_since'),
        'is_lone': 'is_lone and blanked_by is null',
        'erased_by': 'blanked_by',
        'stand_in': 'case when blanked_by is null or erased_by is not null then stand_in end',
    } -%}
    select
        {%- for name in columns %}
        {{ blanked[name] ~ ' as ' if name in blanked }}{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ rows }}
{%- endmacro %}


{#-
    A post-hook of int_identity__day_values. The model erases what it reads; this replaces the sets of other days that
    hold an erased value, from their own rows. The tables that the settings no longer use may hold it too, or hold it unhashed.
-#}
{% macro _erase_stored_values() %}
    {% if not execute or identity_resolution._is_trial() %}
        {% do return('') %}
    {% endif %}
    {% set settings = identity_resolution._settings() %}
    {% set erasures = ref('identity_resolution', 'int_identity__erasures') %}
    {% set erased_nodes %}
        select alias_key as node_key, asked_entry as entry from {{ erasures }} where alias_key is not null
        union all
        select node_key, erased_by from {{ this }} where stand_in is not null and {{ identity_resolution._is_in('erased_by', erasures, 'entry') }}
    {% endset %}
    {% set has_erased = [] %}
    {% for nodes in ([erased_nodes, identity_resolution._gained_nodes(settings)] if identity_resolution._has_erasures() else []) %}
        {% do has_erased.append(identity_resolution._erase_nodes(nodes, settings)) %}
    {% endfor %}
    {% if true in has_erased or (settings.hashed_types and not identity_resolution._plan().replaced) or (has_erased and run_query(
        'select count(*) from ' ~ erasures ~ ' where erased_at = ' ~ identity_resolution._run_time()
    )[0][0] > 0) %}
        {% do identity_resolution._drop_unused_tables() %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{#- Gives whether any day still held one of the `nodes`, a query for node_key and entry. Only their sets are replaced, since one person may be on every day. -#}
{% macro _erase_nodes(nodes, settings) %}
    {% set days = identity_resolution._days_by_source(run_query(
        'select distinct source_name, load_day from %s where erased_by is null and %s' | format(this, identity_resolution._is_in('node_key', '(' ~ nodes ~ ')'))
    )) %}
    {% if days %}
        {% set is_due = identity_resolution._is_load_day_in(days) %}
        {% set made = [] %}
        {% set found %}
            select held.set_key, held.node_key, min(causes.entry) as entry
            from (select * from {{ this }} where {{ is_due }} and erased_by is null) as held
            inner join ({{ nodes }}) as causes on held.node_key = causes.node_key
            group by held.set_key, held.node_key
        {% endset %}
        {% set erased = identity_resolution._scratch(made, 'erased', found) %}
        {% set is_replaced = is_due ~ ' and ' ~ identity_resolution._is_in('set_key', erased) %}
        {% set rows %}
        (
            select
                {%- for name in identity_resolution._value_columns() if name not in ['erased_by', 'stand_in'] %}
                stored.{{ name }},
                {%- endfor %}
                coalesce(stored.erased_by, erased.entry) as erased_by,
                coalesce(stored.stand_in, case when stored.erased_by is null and erased.entry is not null then {{ identity_resolution._stored_name(settings) }} end) as stand_in
            from (select * from {{ this }} where {{ is_replaced }}) as stored
            left join {{ erased }} as erased on stored.set_key = erased.set_key and stored.node_key = erased.node_key
        ) as marked
        {% endset %}
        {% do identity_resolution._replace_days(
            this.incorporate(type='table'),
            identity_resolution._without_erased_text('(%s) as blanked' | format(identity_resolution._with_blanked_by(rows, settings)), identity_resolution._value_columns(), settings),
            {'replaced': is_replaced, 'keys': ['source_name', 'load_day', 'set_key']},
        ) %}
        {% do identity_resolution._drop_tables(made) %}
    {% endif %}
    {% do return(days | length > 0) %}
{% endmacro %}


{% macro _stored_name(settings, tenant='tenant') -%}
    {{ identity_resolution._written_name('coalesce(' ~ identity_resolution._raw_column() ~ ', alias)', settings, tenant) }}
{%- endmacro %}


{#-
    The emails, phones and devices that an erased person has gained: they stand alone, or on rows whose strongest value is
    erased. A record id may be a company's, so it stays. So do those of a value that has too many to be one person's.
-#}
{% macro _gained_nodes(settings) -%}
    {%- set device = settings.device_strength -%}
    {%- set is_address = identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'normalize', identity_resolution._channels())) -%}
    with usable as {{ identity_resolution._inlined() }} (
        select * from {{ this }} where is_usable and not is_lone
    ),

    their_sets as (
        select set_key, min(erased_by) as entry from usable
        where can_link and set_key in (select marked.set_key from usable as marked where marked.erased_by is not null)
        group by set_key
        having min(case when erased_by is not null and strength < {{ device }} then strength end) = min(strength)
    ),

    their_nodes as (
        select node_key from usable where erased_by is null and {{ identity_resolution._is_in('set_key', 'their_sets') }}
    ),

    beside as (
        select usable.node_key, usable.strength, their_sets.entry, coalesce(usable.respelled_key, usable.node_key) as alias_key
        from usable
        left join their_sets on usable.set_key = their_sets.set_key
        where
            usable.erased_by is null
            and {{ identity_resolution._is_in('usable.node_key', 'their_nodes') }}
            and usable.strength >= {{ settings.person_strength }}
            and (usable.strength >= {{ device }} or {{ is_address }})
            and (their_sets.entry is not null or not usable.is_only)
    ),

    gained as (
        select node_key, strength, min(beside.entry) as entry from beside
        group by node_key, strength
        having count(beside.entry) = count(*)
            {%- if settings.has_overrides %}
            and not {{ identity_resolution._any('alias_key in (select %s from %s as overrides where action = \'left_out\')'
                | format(identity_resolution._key(['alias_id'], settings), identity_resolution._override_rows(settings))) }}
            {%- endif %}
    )

    select node_key, entry from (select *, count(*) over (partition by entry, strength) as of_type from gained) as counted
    where of_type <= coalesce(nullif(case when strength >= {{ device }} then {{ settings.max_devices_per_alias }} else {{ settings.max_contacts_per_alias }} end, 0), of_type)
{%- endmacro %}
